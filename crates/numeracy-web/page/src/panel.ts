// Findings as cards: listed beside the report, and shown over the text that is pointed at.

import type { EditorState, Extension, Transaction } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, tooltips } from "@codemirror/view";
import { button, byId, html, setText } from "./dom";
import { findingAt, findings, fix, type Placed, select, step } from "./findings";

const CONTEXT = 28;
const MAX_FIXES = 3;

/** How far the list can be trusted: it is up to date, a check is under way, or none can be made. */
export type Progress = "checked" | "checking" | { failed: string };

function title(kind: string): string {
  return kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("-", " ");
}

/** The whole words on either side of a finding, on its line. */
function context(state: EditorState, { from, to }: Placed): [string, string] {
  const [start, end] = [state.doc.lineAt(from).from, state.doc.lineAt(to).to];
  const before = state.sliceDoc(Math.max(start, from - CONTEXT), from);
  const after = state.sliceDoc(to, Math.min(end, to + CONTEXT / 2));
  return [
    from - CONTEXT > start ? before.replace(/^\S*\s?/, "…") : before,
    to + CONTEXT / 2 < end ? after.replace(/\s\S*$|$/, "…") : after,
  ];
}

export class Panel {
  private drawn = "";

  constructor(
    private readonly view: EditorView,
    private readonly dismiss: (placed: Placed) => void,
  ) {}

  get extension(): Extension {
    const tooltip = (view: EditorView, position: number) => {
      const placed = findingAt(view.state, position);
      if (!placed) return null;
      const index = findings(view.state).indexOf(placed);
      const dom = html("div", { class: "card" }, ...this.body(placed, index, () => view.focus()));
      return { pos: placed.from, end: placed.to, create: () => ({ dom }) };
    };
    const changesList = ({ startState, state }: Transaction) => {
      const [before, after] = [findings(startState), findings(state)];
      return before.length !== after.length || before.some((old, index) => old !== after[index]);
    };
    // A card that spilled out of the report would cover the buttons of the list.
    const tooltipSpace = ({ dom }: EditorView) => {
      const { left, right } = dom.getBoundingClientRect();
      return { left, right, top: 0, bottom: document.documentElement.clientHeight };
    };
    return [
      tooltips({ tooltipSpace }),
      hoverTooltip(tooltip, { hideOnChange: true, hideOn: changesList }),
      keymap.of([
        { key: "F8", run: (view) => step(view, 1), shift: (view) => step(view, -1) },
        { key: "Alt-Enter", run: () => this.focusFixes() },
      ]),
    ];
  }

  draw(progress: Progress): void {
    const { state } = this.view;
    const all = findings(state);
    const wanted = JSON.stringify(
      all.map((placed) => {
        const { kind, text, message, suggestions } = placed.finding;
        return [kind, text, message, suggestions, context(state, placed)];
      }),
    );
    if (wanted !== this.drawn) this.list(all);
    this.drawn = wanted;
    const current = findingAt(state, state.selection.main.head);
    for (const [index, card] of this.cards().entries()) {
      card.classList.toggle("current", all[index] === current);
    }

    byId("findings").dataset.progress = typeof progress === "string" ? progress : "failed";
    if (progress === "checking") return;
    const blank = state.doc.length === 0;
    const count = all.length === 0 ? "None" : `${all.length} to review`;
    const clean = blank ? "Doubtful numbers are listed here as you write." : "Nothing stands out.";
    const checked = progress === "checked";
    setText(byId("count"), checked ? (blank ? "" : count) : "Not checked");
    setText(byId("verdict"), checked ? (all.length ? "" : clean) : progress.failed);
  }

  private cards(): HTMLElement[] {
    return [...byId("cards").children] as HTMLElement[];
  }

  /** Redraws the list, and keeps the keyboard's place in it. */
  private list(all: Placed[]): void {
    const focused = this.cards().findIndex((card) => card.contains(document.activeElement));
    const label = document.activeElement?.ariaLabel;
    byId("cards").replaceChildren(...all.map((placed, index) => this.card(placed, index)));
    if (focused < 0) return;
    const card = this.cards()[Math.min(focused, all.length - 1)];
    const buttons = [...(card?.querySelectorAll("button") ?? [])];
    (buttons.find((one) => one.ariaLabel === label) ?? buttons[0] ?? this.view).focus();
  }

  private card(placed: Placed, index: number): HTMLElement {
    const [before, after] = context(this.view.state, placed);
    const go = this.acting(index, (now) => select(this.view, now));
    const marked = html("mark", {}, placed.finding.text);
    const quote = button({ class: "quote", title: "Go to it" }, go, before, marked, after);
    const card = html("li", { class: "card" }, ...this.body(placed, index));
    card.firstChild?.after(quote);
    card.addEventListener("keydown", ({ key }) => key === "Escape" && this.view.focus());
    return card;
  }

  private body({ finding }: Placed, index: number, then?: () => void): HTMLElement[] {
    const action = (attributes: Record<string, string>, text: string, act: (now: Placed) => void) =>
      button(attributes, this.acting(index, act, then), text);
    const fixes = finding.suggestions.slice(0, MAX_FIXES).map((text, rank) => {
      const label = `Change to ${text}`;
      const attributes = {
        class: rank ? "" : "primary",
        "aria-label": `${label}, from ${finding.text}`,
      };
      return action(attributes, rank ? text : label, (now) => fix(this.view, now, text));
    });
    const attributes = { class: "plain", "aria-label": `Dismiss the finding at ${finding.text}` };
    return [
      html("h3", {}, title(finding.kind)),
      html("p", {}, finding.message),
      html("div", { class: "tools" }, ...fixes, action(attributes, "Dismiss", this.dismiss)),
    ];
  }

  /** A card outlives edits elsewhere, so its finding's place is looked up when it is pressed. */
  private acting(index: number, act: (now: Placed) => void, then?: () => void): () => void {
    return () => {
      const now = findings(this.view.state)[index];
      if (now) act(now);
      then?.();
    };
  }

  private focusFixes(): boolean {
    const card = this.cards().find((one) => one.classList.contains("current")) ?? this.cards()[0];
    card?.querySelector<HTMLElement>(".tools button")?.focus();
    return true;
  }
}
