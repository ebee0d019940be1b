/** Something that GitHub would not allow. The API turns it into an error response. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function found<T>(value: T | null | undefined): T {
  if (value === undefined || value === null) throw new Refusal(404, "Not Found");
  return value;
}

export function invalid(reason: string): never {
  throw new Refusal(422, reason);
}

const MAX_BODY = 65_536;

/** GitHub stores an empty body as null, and counts characters rather than UTF-16 units. */
export function optionalBody(body: string | null | undefined): string | null {
  if (body && body.length > MAX_BODY && [...body].length > MAX_BODY) {
    invalid(`Body is too long (maximum is ${MAX_BODY} characters)`);
  }
  return body || null;
}

export function requiredBody(body: string): string {
  return optionalBody(body.trim() && body) ?? invalid("Body cannot be blank");
}
