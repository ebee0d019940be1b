import { diffHunk } from "../git/patch.js";
import type { InlineComment, Json, Pull, Review, ReviewState, Side } from "../model.js";
import { inlineJson, pullSummaryJson, reviewJson } from "../payloads.js";
import { invalid, optionalBody, requiredBody } from "../refusal.js";
import { PullActions } from "./pulls.js";
import { byId } from "./state.js";

interface NewInlineComment {
  path: string;
  body: string;
  /** Left out, the comment is on the whole file. */
  line?: number;
  startLine?: number;
  side?: Side;
}

interface NewReview {
  state: Exclude<ReviewState, "dismissed">;
  body?: string | null;
  comments?: NewInlineComment[];
  /** The commit that the reviewer saw; the head if left out. */
  commitId?: string;
}

/** Reviews and their threads. */
export class ReviewActions extends PullActions {
  review(by: string, number: number, { state, body, comments = [], commitId }: NewReview): Review {
    const pull = this.pull(number);
    const review = this.draftReview(by, pull, commitId ?? pull.headSha);
    review.body = optionalBody(body);
    review.comments = comments.map((comment) => this.anchor(pull, review, comment));
    if (state !== "pending") this.submit(review, state);
    this.reviews.push(review);
    return review;
  }

  /** Submits a pending review. Its comments surface now, with the ids and times of their drafting. */
  submitReview(id: number, state: Exclude<NewReview["state"], "pending">): void {
    const review = byId(this.reviews, id);
    if (review.state !== "pending") invalid("The review is already submitted");
    this.submit(review, state);
  }

  editReview(by: string, id: number, body: string): void {
    const review = byId(this.reviews, id);
    const changes = { body: { from: review.body ?? "" } };
    review.body = optionalBody(body);
    this.editors.set(id, by);
    this.announceReview(by, review, "edited", { changes });
  }

  dismissReview(by: string, id: number): void {
    const review = byId(this.reviews, id);
    if (review.state !== "approved" && review.state !== "changes_requested") {
      invalid(`Can not dismiss a ${review.state} pull request review`);
    }
    review.state = "dismissed";
    this.announceReview(by, review, "dismissed");
  }

  /** Replies in the thread of an inline comment, which also submits a review without a body. */
  reply(by: string, commentId: number, body: string): InlineComment {
    const parent = byId(this.inlineComments, commentId);
    const pull = this.pull(parent.number);
    const review = this.draftReview(by, pull, pull.headSha);
    const reply = {
      ...parent,
      ...this.site.writtenBy(by),
      body: requiredBody(body),
      reviewId: review.id,
      inReplyTo: parent.inReplyTo ?? parent.id,
    };
    review.comments.push(reply);
    this.submit(review, "commented");
    this.reviews.push(review);
    return reply;
  }

  /** The App is not subscribed to the webhook for this. */
  resolveThread(by: string, firstCommentId: number): void {
    this.resolvedThreads.add(firstCommentId);
    this.resolvers.set(firstCommentId, by);
  }

  editInlineComment(by: string, id: number, body: string): InlineComment {
    const comment = byId(this.inlineComments, id);
    this.announceInline(by, comment, "edited", this.rewrite(by, comment, body));
    return comment;
  }

  deleteInlineComment(by: string, id: number): void {
    const comment = byId(this.inlineComments, id);
    const review = byId(this.reviews, comment.reviewId);
    review.comments = review.comments.filter((other) => other !== comment);
    this.inlineComments.splice(this.inlineComments.indexOf(comment), 1);
    this.announceInline(by, comment, "deleted");
  }

  private draftReview(author: string, { number }: Pull, commitId: string): Review {
    if (this.reviews.some((other) => other.state === "pending" && other.number === number && other.author === author)) {
      invalid("User can only have one pending review per pull request");
    }
    const id = this.site.nextId();
    return { id, number, author, state: "pending", body: null, commitId, submittedAt: null, comments: [] };
  }

  private submit(review: Review, state: ReviewState): void {
    const pull = this.pull(review.number);
    if (review.author === pull.author && state !== "commented") {
      invalid(`Can not ${state === "approved" ? "approve" : "request changes on"} your own pull request`);
    }
    if (state !== "approved" && !review.body && review.comments.length === 0) {
      invalid("A review that does not approve needs a body or a comment");
    }
    review.state = state;
    review.submittedAt = this.site.time();
    pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== review.author);
    this.announceReview(review.author, review, "submitted");
    for (const comment of review.comments) {
      this.follow(comment, pull.headSha);
      this.inlineComments.push(comment);
      this.announceInline(review.author, comment, "created");
    }
  }

  private anchor(pull: Pull, review: Review, comment: NewInlineComment): InlineComment {
    const { path, line = null, startLine = null, side = "RIGHT" } = comment;
    const file = this.changedFiles(pull, review.commitId).find((changed) => changed.path === path);
    if (!file) invalid("Path could not be resolved");
    if (startLine !== null && startLine >= (line ?? 0)) invalid("The start line must precede the end line");
    const hunk = line === null ? "" : diffHunk(file.patch, side, startLine ?? line, line);
    return {
      ...this.site.writtenBy(review.author),
      number: pull.number,
      body: requiredBody(comment.body),
      reviewId: review.id,
      inReplyTo: null,
      path,
      side,
      line,
      startLine,
      originalLine: line,
      originalStartLine: startLine,
      commitId: review.commitId,
      originalCommitId: review.commitId,
      diffHunk: hunk ?? invalid("Line could not be resolved"),
    };
  }

  private announceReview(by: string, review: Review, action: string, extra: Json = {}): void {
    const subject = { review: reviewJson(this, review, "webhook"), pull_request: this.touch(review.number) };
    this.emit(by, "pull_request_review", { action, ...subject, ...extra });
  }

  private announceInline(by: string, comment: InlineComment, action: string, extra: Json = {}): void {
    const subject = { comment: inlineJson(this, comment), pull_request: this.touch(comment.number) };
    this.emit(by, "pull_request_review_comment", { action, ...subject, ...extra });
  }

  private touch(number: number): Json {
    const pull = this.pull(number);
    pull.updatedAt = this.site.time();
    return pullSummaryJson(this, pull);
  }
}
