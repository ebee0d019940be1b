name: kanbounce
description: Create, route, accept, block or read a card on a kanbounce board, or have a pull request reviewed. It signs in by OIDC.
branding:
  icon: layout
  color: blue

inputs:
  url:
    description: The board's address, the same as its KANBOUNCE_URL.
    required: true
  command:
    description: create, review, adopt, route, bounce, accept, block, comment or status.
    required: true
  card:
    description: The card's id, such as 12 or K12. With no card, pr, issue or branch, the event names the card.
  pr:
    description: The number of the card's pull request, or of the one to review or adopt.
  issue:
    description: The number of the card's issue.
  branch:
    description: The card's branch.
  commit:
    description: The whole SHA that the command is about. When the event names the card, it is the event's commit.
  title:
    description: For create.
  body:
    description: For create and comment.
  feedback:
    description: For route and bounce.
  reason:
    description: For block.
  author:
    description: For create. A profile.
  reviewer:
    description: For create. A profile or @login.
  base:
    description: For create. The branch to start from and merge into.
  skills:
    description: For create. Names, with commas or spaces between them.
  plan:
    description: For create. With true, the planner first splits the task into steps.
  key:
    description: Calls with the same key act once, even across runs. Without one, each step of a run acts once.
  matrix:
    description: Tells the jobs of a matrix apart. Leave it as it is.
    default: ${{ toJSON(matrix) }}

outputs:
  card:
    description: The card's id, as a number.
  lane:
    description: Its lane after the command.
  routed:
    description: true if the command sent the card back to its author.
  outcome:
    description: created, reviewing, adopted, routed, queued, accepted, blocked, commented, read, stale or unchanged.
  hold:
    description: Why the card is not moving, such as review_round_cap. Empty if nothing holds it.

runs:
  using: node24
  main: action/main.mjs
