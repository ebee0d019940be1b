# The GitHub App's manifest. GitHub reads it once, at registration: change an existing App in its settings.
name: kanbounce
description: Runs a kanban board of coding agents, from a labelled issue to a merged pull request.
public: false

default_permissions:
  actions: read # logs of failed jobs
  checks: write # the card's check run, and failed checks as feedback
  contents: write # clone, push to the card's branch, and repository_dispatch
  issues: write # comments and reactions
  merge_queues: read # to report the check on merge groups
  metadata: read # who has write access
  pull_requests: write # open pull requests, review, and answer in threads
  statuses: read # failed commit statuses as feedback

default_events:
  - check_run
  - issue_comment
  - issues
  - merge_group
  - pull_request
  - pull_request_review
  - pull_request_review_comment
  - push
  - repository
  - repository_dispatch
  - status
