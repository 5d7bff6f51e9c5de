// Opening, copying and saving the report.

import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { byId, html, notify } from "./dom";

/** Far more than the server checks, and still within what a browser keeps. */
const MAX_FILE_BYTES = 2 << 20;

/** A guess at another encoding could change a character unseen, so only Unicode is read. */
function decode(bytes: Uint8Array): string | undefined {
  const mark = bytes.slice(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

export function connectFileButtons(view: EditorView): void {
  let name = "report.txt";
  let lineBreak = "\n";

  async function open(file: File): Promise<string> {
    if (file.size > MAX_FILE_BYTES) return `${file.name} is over 2 MB. Open one report at a time.`;
    const insert = decode(new Uint8Array(await file.arrayBuffer()));
    if (insert === undefined) return `${file.name} is not UTF-8 text. Save it as that, and retry.`;
    name = file.name;
    lineBreak = insert.includes("\r\n") ? "\r\n" : "\n";
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
    view.focus();
    return `Opened ${name}. Undo brings back the text before it.`;
  }

  const picker = byId<HTMLInputElement>("file");
  byId("open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) notify(await open(file).catch(() => `${file.name} could not be read.`));
    // Or choosing the same file again would be no change.
    picker.value = "";
  });

  byId("copy").addEventListener("click", () => {
    navigator.clipboard.writeText(view.state.doc.toString()).then(
      () => notify("Copied the report."),
      () => notify("The browser would not copy. Select the text and copy it yourself."),
    );
  });

  byId("save").addEventListener("click", () => {
    const text = view.state.doc.toString().replaceAll("\n", lineBreak);
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    notify(`Sent ${name} to your downloads.`);
  });
}
