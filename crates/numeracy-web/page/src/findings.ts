// Findings and dismissals as editor state. Each moves with its text, and goes when that is edited.

import { isolateHistory } from "@codemirror/commands";
import { type ChangeDesc, type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Draft, Finding } from "./api";
import { positionsIn } from "./offsets";

interface Span {
  from: number;
  to: number;
}

/** A finding at its present place, with the draft that it was found in. */
export interface Placed extends Span {
  finding: Finding;
  checked: Draft;
}

/** A dismissal that only the browser knows. Like the server's, it holds for one record. */
export interface Dismissed extends Span {
  kind: string;
  record: string;
}

function following<T extends Span>(spans: T[], changes: ChangeDesc): T[] {
  const moved = (span: T) => {
    let edited = false;
    changes.iterChangedRanges((from, to) => {
      edited ||= from < span.to && to > span.from;
    });
    const [from, to] = [changes.mapPos(span.from, 1), changes.mapPos(span.to, -1)];
    return edited ? [] : [{ ...span, from, to }];
  };
  return changes.empty ? spans : spans.flatMap(moved);
}

function spanField<T extends Span>() {
  const set = StateEffect.define<T[]>();
  const field = StateField.define<T[]>({
    create: () => [],
    update(spans, { effects, changes }) {
      for (const effect of effects) if (effect.is(set)) return effect.value;
      return following(spans, changes);
    },
  });
  return [field, set] as const;
}

const [foundField, setFound] = spanField<Placed>();
export const [dismissedField, setDismissed] = spanField<Dismissed>();

function dismissal({ from, to, finding, checked }: Placed): Dismissed {
  return { from, to, kind: finding.kind, record: JSON.stringify(checked.fields) };
}

function covers(dismissed: Dismissed, placed: Placed): boolean {
  return JSON.stringify(dismissed) === JSON.stringify(dismissal(placed));
}

/** The findings to show, in the order of the text. */
export function findings(state: EditorState): Placed[] {
  const dismissed = state.field(dismissedField);
  return state.field(foundField).filter((placed) => !dismissed.some((one) => covers(one, placed)));
}

export function findingAt(state: EditorState, position: number): Placed | undefined {
  return findings(state).find(({ from, to }) => from <= position && position <= to);
}

/** `checked` must be the text that the editor holds now. */
export function showFindings(view: EditorView, checked: Draft, found: Finding[]): void {
  const position = positionsIn(checked.text);
  const placed = found.map((finding) => {
    return { from: position(finding.start), to: position(finding.end), finding, checked };
  });
  view.dispatch({ effects: setFound.of(placed.sort((a, b) => a.from - b.from)) });
}

export function fix(view: EditorView, { from, to, finding }: Placed, insert: string): void {
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    annotations: isolateHistory.of("full"),
    effects: EditorView.announce.of(`Changed ${finding.text} to ${insert}.`),
    scrollIntoView: true,
  });
}

export function dismissHere(view: EditorView, placed: Placed): void {
  const dismissed = [...view.state.field(dismissedField), dismissal(placed)];
  view.dispatch({ effects: setDismissed.of(dismissed) });
}

/** Forgets a dismissal that the server now keeps, so that editing its file can undo it. */
export function handOver(view: EditorView, { finding }: Placed): void {
  const found = view.state.field(foundField);
  const same = found.filter((placed) => placed.finding.id === finding.id);
  const stays = (dismissed: Dismissed) => !same.some((placed) => covers(dismissed, placed));
  const effects = [
    setFound.of(found.filter((placed) => !same.includes(placed))),
    setDismissed.of(view.state.field(dismissedField).filter(stays)),
  ];
  view.dispatch({ effects });
}

export function select(view: EditorView, { from, to, finding }: Placed): void {
  view.dispatch({
    selection: { anchor: from, head: to },
    effects: EditorView.announce.of(`${finding.text}: ${finding.message}`),
    scrollIntoView: true,
  });
  view.focus();
}

/** Selects the next finding, or the previous one, going round at the ends. */
export function step(view: EditorView, direction: 1 | -1): boolean {
  const { from, to } = view.state.selection.main;
  const all = findings(view.state);
  const next =
    direction > 0
      ? (all.find((placed) => placed.from >= to) ?? all[0])
      : (all.findLast((placed) => placed.to <= from) ?? all.at(-1));
  if (next) select(view, next);
  else view.dispatch({ effects: EditorView.announce.of("No findings.") });
  return true;
}

const underline = Decoration.mark({ class: "finding", attributes: { "aria-invalid": "true" } });

export const findingState = [
  foundField,
  dismissedField,
  EditorView.decorations.compute([foundField, dismissedField], (state) => {
    const spans = findings(state).filter(({ from, to }) => from < to);
    return Decoration.set(spans.map(({ from, to }) => underline.range(from, to)));
  }),
];
