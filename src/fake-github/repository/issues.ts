import { type Comment, type Issue, type IssueEvent, isPull, type Json } from "../model.js";
import { commentJson, issueJson, labelJson, pullJson, repositoryJson, userJson } from "../payloads.js";
import { invalid, optionalBody, requiredBody } from "../refusal.js";
import { timestamp } from "../site.js";
import { outsideCode, references } from "./keywords.js";
import { byId, RepositoryState } from "./state.js";

export interface Wording {
  title?: string;
  body?: string | null;
}

/** What people do to issues, and to pull requests as far as they are issues. The first argument is who does it. */
export class IssueActions extends RepositoryState {
  openIssue(by: string, { labels = [], ...wording }: Wording & { title: string; labels?: string[] }): Issue {
    const issue = this.newIssue(by, wording);
    issue.labels = [...labels];
    this.publish(by, issue);
    for (const label of labels) this.announceLabel(by, issue, "labeled", label);
    return issue;
  }

  editIssue(by: string, number: number, wording: Wording): void {
    const issue = this.issue(number);
    const changes = this.reword(by, issue, wording);
    if (Object.keys(changes).length > 0) this.announce(by, issue, "edited", { changes });
  }

  label(by: string, number: number, label: string): void {
    const issue = this.issue(number);
    if (issue.labels.includes(label)) return;
    issue.labels.push(label);
    this.announceLabel(by, issue, "labeled", label);
  }

  unlabel(by: string, number: number, label: string): void {
    const issue = this.issue(number);
    if (!issue.labels.includes(label)) return;
    issue.labels = issue.labels.filter((name) => name !== label);
    this.announceLabel(by, issue, "unlabeled", label);
  }

  closeIssue(by: string, number: number, reason: "completed" | "not_planned" = "completed"): void {
    const issue = this.issue(number);
    if (issue.state === "closed") return;
    issue.state = "closed";
    issue.stateReason = isPull(issue) ? null : reason;
    issue.closedAt = this.site.time();
    issue.closedBy = by;
    this.record(by, issue, { event: "closed" });
    this.announce(by, issue, "closed");
  }

  reopenIssue(by: string, number: number): void {
    const issue = this.issue(number);
    if (issue.state === "open") return;
    issue.state = "open";
    issue.stateReason = "reopened";
    issue.closedAt = null;
    issue.closedBy = null;
    this.record(by, issue, { event: "reopened" });
    this.announce(by, issue, "reopened");
  }

  setLocked(by: string, number: number, locked: boolean): void {
    const issue = this.issue(number);
    issue.locked = locked;
    this.announce(by, issue, locked ? "locked" : "unlocked");
  }

  comment(by: string, number: number, body: string): Comment {
    const issue = this.issue(number);
    const comment = { ...this.site.writtenBy(by), number, body: requiredBody(body) };
    this.comments.push(comment);
    this.crossReference(by, issue, body);
    this.announceComment(by, comment, "created");
    return comment;
  }

  editComment(by: string, id: number, body: string): Comment {
    const comment = byId(this.comments, id);
    this.announceComment(by, comment, "edited", this.rewrite(by, comment, body));
    return comment;
  }

  deleteComment(by: string, id: number): void {
    const comment = byId(this.comments, id);
    this.comments.splice(this.comments.indexOf(comment), 1);
    this.announceComment(by, comment, "deleted");
  }

  deleteIssue(by: string, number: number): void {
    const issue = this.issue(number);
    if (isPull(issue)) invalid("A pull request cannot be deleted");
    this.announce(by, issue, "deleted");
    this.depart(issue, null);
  }

  /** Returns the new issue. It and its comments keep their times, and get new ids. */
  transferIssue(by: string, number: number, to: IssueActions): Issue {
    const old = this.issue(number);
    if (isPull(old)) invalid("A pull request cannot be transferred");
    if (to === this || to.owner !== this.owner) invalid("An issue moves only to another repository of its owner");
    const renew = <T>(item: T): T => ({ ...item, id: this.site.nextId() });
    const isKnownThere = (name: string): boolean => to.numbered.some(({ labels }) => labels.includes(name));
    const issue = {
      ...renew(old),
      number: to.nextNumber(),
      updatedAt: this.site.time(),
      labels: old.labels.filter(isKnownThere),
      events: old.events.filter(({ source }) => source === undefined).map(renew),
    };
    to.enter(issue);
    to.record(by, issue, { event: "transferred" });
    for (const comment of this.comments.filter((each) => each.number === number)) {
      const moved = { ...renew(comment), number: issue.number };
      const editor = this.editors.get(comment.id);
      if (editor) to.editors.set(moved.id, editor);
      to.comments.push(moved);
    }
    const whence = { old_issue: issueJson(this, old), old_repository: repositoryJson(this) };
    const whither = { new_issue: issueJson(to, issue), new_repository: repositoryJson(to) };
    this.announce(by, old, "transferred", { changes: whither });
    this.depart(old, { repo: to, number: issue.number });
    to.announce(by, issue, "opened", { changes: whence });
    return issue;
  }

  protected newIssue(by: string, { title, body }: Wording & { title: string }): Issue {
    return {
      ...this.site.writtenBy(by),
      number: this.nextNumber(),
      title: validTitle(title),
      body: optionalBody(body),
      state: "open",
      stateReason: null,
      closedAt: null,
      closedBy: null,
      editedAt: null,
      locked: false,
      labels: [],
      events: [],
    };
  }

  protected publish(by: string, issue: Issue): void {
    this.enter(issue);
    this.crossReference(by, issue, issue.body);
    this.announce(by, issue, "opened");
  }

  /** Applies new wording, and returns the webhook's `changes`. */
  protected reword(by: string, issue: Issue, wording: Wording): Json {
    const title = validTitle(wording.title ?? issue.title);
    const body = wording.body === undefined ? issue.body : optionalBody(wording.body);
    const changes: Json = {};
    if (title !== issue.title) {
      changes.title = { from: issue.title };
      this.record(by, issue, { event: "renamed", rename: { from: issue.title, to: title } });
    }
    if (body !== issue.body) {
      changes.body = { from: issue.body ?? "" };
      issue.editedAt = this.site.time();
      issue.edits = [...(issue.edits ?? []), { by, at: issue.editedAt }];
    }
    issue.title = title;
    issue.body = body;
    this.crossReference(by, issue, body);
    return changes;
  }

  protected rewrite(by: string, comment: Comment, body: string): Json {
    const changes = { body: { from: comment.body } };
    comment.body = requiredBody(body);
    comment.updatedAt = this.site.time();
    this.editors.set(comment.id, by);
    return { changes };
  }

  protected record(actor: string, issue: Issue, event: Omit<IssueEvent, "id" | "actor" | "createdAt">): void {
    const createdAt = timestamp(this.site.now() + (event.label ? this.labelEventLag : 0));
    issue.events.push({ id: this.site.nextId(), actor, createdAt, ...event });
  }

  protected announce(by: string, issue: Issue, action: string, extra: Json = {}): void {
    issue.updatedAt = this.site.time();
    if (isPull(issue)) {
      this.emit(by, "pull_request", { action, number: issue.number, pull_request: pullJson(this, issue), ...extra });
    } else this.emit(by, "issues", { action, issue: issueJson(this, issue), ...extra });
  }

  protected emit(by: string, event: string, payload: Json): void {
    if (!this.installation || this.installation.suspendedAt || !this.site.app.events.includes(event)) return;
    this.site.webhooks.emit(event, {
      ...payload,
      repository: repositoryJson(this),
      sender: userJson(this.site, by),
      installation: { id: this.installation.id },
    });
  }

  private nextNumber(): number {
    return this.numbered.length + this.departed.size + 1;
  }

  private enter(issue: Issue): void {
    this.numbered.push(issue);
    this.site.issuesById.set(issue.id, { issue, owner: this.owner });
  }

  private depart(issue: Issue, to: { repo: RepositoryState; number: number } | null): void {
    this.departed.set(issue.number, to);
    this.site.issuesById.delete(issue.id);
    this.subIssues.delete(issue.number);
    for (const list of [this.numbered, ...this.subIssues.values()]) remove(list, (each) => each === issue);
    remove(this.comments, ({ number }) => number === issue.number);
    for (const { events } of this.numbered) remove(events, ({ source }) => source === issue.number);
  }

  private announceLabel(by: string, issue: Issue, event: "labeled" | "unlabeled", label: string): void {
    this.record(by, issue, { event, label });
    this.announce(by, issue, event, { label: labelJson(this, label) });
  }

  private announceComment(by: string, comment: Comment, action: string, extra: Json = {}): void {
    const issue = this.issue(comment.number);
    issue.updatedAt = this.site.time();
    const subject = { issue: issueJson(this, issue), comment: commentJson(this, comment) };
    this.emit(by, "issue_comment", { action, ...subject, ...extra });
  }

  private crossReference(by: string, source: Issue, text: string | null): void {
    for (const { number } of references(this, outsideCode(text ?? ""))) {
      const target = this.issue(number);
      if (target === source || target.events.some((event) => event.source === source.number)) continue;
      this.record(by, target, { event: "cross-referenced", source: source.number });
    }
  }
}

function remove<T>(items: T[], matches: (item: T) => boolean): void {
  items.splice(0, items.length, ...items.filter((item) => !matches(item)));
}

function validTitle(title: string): string {
  if (!title.trim()) invalid("Title cannot be blank");
  return [...title].length > 256 ? invalid("Title is too long (maximum is 256 characters)") : title;
}
