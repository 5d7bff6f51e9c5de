// The server's API, as ../../openapi.json describes it. Offsets are in UTF-8 bytes.

const PATIENCE_MS = 30_000;

export type Fields = Record<string, string>;

export interface Draft {
  text: string;
  fields: Fields;
}

export interface Field {
  name: string;
  type: string;
  unit: string | null;
  choices: string[];
}

export interface Setup {
  fields: Field[];
  locale: string;
  keeps_dismissals: boolean;
  sample: Draft | null;
}

export interface Suggestion {
  text: string;
  start: number;
}

export interface Finding {
  id: string;
  start: number;
  end: number;
  text: string;
  kind: string;
  message: string;
  suggestions: string[];
}

export interface Inspection {
  start: number;
  end: number;
  text: string;
  value: number;
  median: number;
  low: number;
  high: number;
  bins: { low: number; high: number; probability: number }[];
  logarithmic: boolean;
  source: string | null;
}

/** The server did not answer. */
export class Stopped extends Error {}

/** The server answered with an error. */
export class Refusal extends Error {
  readonly code: string;
  /** What is wrong with each unreadable field, if that is the cause. */
  readonly fields: Record<string, string> | undefined;

  constructor(reply: { error: string; message: string; fields?: Record<string, string> }) {
    super(reply.message);
    this.code = reply.error;
    this.fields = reply.fields;
  }
}

/** Half of an emoji is not Unicode. Its replacement is as long, so positions hold. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

async function call<Reply>(name: string, asked?: object): Promise<Reply> {
  const headers = { "Content-Type": "application/json" };
  const post = asked && { method: "POST", headers, body: JSON.stringify(asked, wellFormed) };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const [ok, reply] = await fetch(`/api/v1/${name}`, { ...post, signal })
    .then(async (response) => [response.ok, await response.json()])
    .catch(() => Promise.reject(new Stopped("the server did not answer")));
  if (!ok) throw new Refusal(reply);
  return reply;
}

export const api = {
  health: () => call<unknown>("health"),
  setup: () => call<Setup>("setup"),
  complete: (draft: Draft) =>
    call<{ suggestions: Suggestion[] }>("complete", { ...draft, confident: true }),
  check: (draft: Draft) => call<{ findings: Finding[] }>("check", draft),
  inspect: (asked: Draft & { offset: number }) =>
    call<{ inspection: Inspection | null }>("inspect", asked),
  dismiss: (asked: Draft & { id: string }) => call<unknown>("dismiss", asked),
};
