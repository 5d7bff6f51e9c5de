// The form of the record's fields.

import type { Field, Fields } from "./api";
import { byId, html, setText } from "./dom";

const HINTS: Record<string, string> = {
  date: "YYYY-MM-DD",
  "date-mdy": "MM/DD/YYYY",
  "date-dmy": "DD/MM/YYYY",
};

interface Row {
  input: HTMLInputElement;
  problem: HTMLElement;
}

export class RecordForm {
  private rows = new Map<string, Row>();
  /** All that was typed, even for fields that only another model has. */
  private typed = new Map<string, string>();
  private unreadable = new Set<string>();
  private shown = "";

  constructor(private readonly onInput: () => void) {}

  show(fields: Field[]): void {
    this.unreadable.clear();
    if (this.shown === JSON.stringify(fields)) return;
    this.shown = JSON.stringify(fields);
    this.rows.clear();
    byId("fields").replaceChildren(...fields.map((field, index) => this.row(field, index)));
    byId("record").hidden = fields.length === 0;
  }

  get values(): Fields {
    return Object.fromEntries(this.typed);
  }

  set values(fields: Fields) {
    this.typed = new Map(Object.entries(fields));
    for (const [name, { input }] of this.rows) input.value = this.typed.get(name) ?? "";
    this.unreadable.clear();
    this.settle();
  }

  /** The fields to send: one that cannot be read must not stop the rest being used. */
  get readable(): Fields {
    const usable = (name: string) => this.rows.has(name) && !this.unreadable.has(name);
    const filled = [...this.typed].filter(([name, value]) => value.trim() && usable(name));
    return Object.fromEntries(filled.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** Says beside each field what the server found wrong with it. */
  reject(problems: Record<string, string>): void {
    for (const [name, message] of Object.entries(problems)) {
      this.unreadable.add(name);
      this.explain(name, `Not used: ${message}`);
    }
  }

  /** Takes down the complaints about fields that have since been read. */
  settle(): void {
    for (const name of this.rows.keys()) if (!this.unreadable.has(name)) this.explain(name, "");
  }

  private explain(name: string, message: string): void {
    const row = this.rows.get(name);
    if (!row) return;
    setText(row.problem, message);
    row.input.setAttribute("aria-invalid", `${message !== ""}`);
  }

  private row({ name, type, unit, choices }: Field, index: number): HTMLElement {
    const id = `field-${index}`;
    const problem = html("p", { id: `${id}-problem`, class: "problem", "aria-live": "polite" });
    // A browser's spelling check and form history could each copy the value elsewhere.
    const input = html("input", {
      id,
      type: "text",
      autocomplete: "off",
      spellcheck: "false",
      placeholder: HINTS[type] ?? "",
      "aria-describedby": problem.id,
    });
    input.value = this.typed.get(name) ?? "";
    input.addEventListener("input", () => {
      this.typed.set(name, input.value);
      this.unreadable.delete(name);
      this.onInput();
    });
    this.rows.set(name, { input, problem });
    const label = html("label", { for: id }, name.replaceAll("_", " "));
    if (unit) label.append(html("span", { class: "quiet" }, ` (${unit})`));
    const options = choices.map((value) => html("option", { value }));
    const list = html("datalist", { id: `${id}-choices` }, ...options);
    if (choices.length > 0) input.setAttribute("list", list.id);
    return html("div", { class: "field" }, label, input, list, problem);
  }
}
