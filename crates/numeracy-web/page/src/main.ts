// Joins the editor, the form, the panel and the plot to the server and to the kept draft.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import { api, Refusal, type Setup, Stopped } from "./api";
import { completion } from "./completion";
import { Connection } from "./connection";
import { byId, notify } from "./dom";
import { connectFileButtons } from "./files";
import {
  dismissedField,
  dismissHere,
  findingState,
  handOver,
  type Placed,
  showFindings,
} from "./findings";
import { Inspector } from "./inspector";
import { Latest } from "./latest";
import { Panel, type Progress } from "./panel";
import { RecordForm } from "./record";
import * as store from "./store";

const CHECK_PAUSE_MS = 350;

let setup: Setup | undefined;
let progress: Progress = "checking";

const nonce = EditorView.cspNonce.of(byId("script").nonce ?? "");
const view = new EditorView({ parent: byId("editor"), extensions: nonce });
const form = new RecordForm(() => {
  keep();
  recheck();
});
const panel = new Panel(view, dismiss);
const inspector = new Inspector(view, () => form.readable);

const connection = new Connection({
  started(reply) {
    const untouched = !setup && !store.load() && view.state.doc.length === 0;
    setup = reply;
    inspector.locale = reply.locale;
    form.show(reply.fields);
    if (untouched && reply.sample) show({ ...reply.sample, dismissed: [] });
    recheck(0);
  },
  stopped: () => report({ failed: "Checks are paused until the server is back." }),
});

const checker = new Latest({
  pause: CHECK_PAUSE_MS,
  async ask() {
    const draft = { text: view.state.doc.toString(), fields: form.readable };
    const { findings } = await api.check(draft);
    return () => {
      form.settle();
      showFindings(view, draft, findings);
      report("checked");
    };
  },
  fail(error) {
    if (error instanceof Stopped) {
      connection.lose();
    } else if (error instanceof Refusal && error.fields) {
      form.reject(error.fields);
      recheck(0);
    } else {
      report({ failed: `The report was not checked: ${(error as Error).message}.` });
    }
  },
});

function report(now: Progress): void {
  progress = now;
  panel.draw(progress);
}

function recheck(pause?: number): void {
  report("checking");
  checker.refresh(pause);
  inspector.refresh();
}

async function dismiss(placed: Placed): Promise<void> {
  dismissHere(view, placed);
  notify(`Dismissed the finding at ${placed.finding.text}.`);
  if (!setup?.keeps_dismissals) return;
  try {
    await api.dismiss({ ...placed.checked, id: placed.finding.id });
    handOver(view, placed);
    recheck(0);
  } catch (error) {
    notify(`Dismissed in this browser only: ${(error as Error).message}.`);
  }
}

function keep(): void {
  const { state } = view;
  const dismissed = state.field(dismissedField);
  store.keep({ text: state.doc.toString(), fields: form.values, dismissed });
}

function onUpdate({ docChanged, startState, state, transactions }: ViewUpdate): void {
  if (transactions.length === 0) return;
  if (docChanged || startState.field(dismissedField) !== state.field(dismissedField)) keep();
  if (docChanged) recheck();
  else panel.draw(progress);
}

/** Starts afresh from a draft, with nothing to undo. */
function show({ text, fields, dismissed }: store.Kept): void {
  const extensions = [
    nonce,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({
      "aria-labelledby": "report-title",
      "aria-describedby": "keys",
      tabindex: "0",
    }),
    placeholder("Start writing, or open a text file."),
    history(),
    completion(() => form.readable),
    findingState,
    dismissedField.init(() => dismissed),
    panel.extension,
    inspector.extension,
    keymap.of([...standardKeymap, ...historyKeymap]),
    EditorView.updateListener.of(onUpdate),
  ];
  form.values = fields;
  view.setState(EditorState.create({ doc: text, extensions }));
  inspector.clear();
  if (setup) recheck();
}

const confirmation = byId<HTMLDialogElement>("confirm");
byId("clear").addEventListener("click", () => confirmation.showModal());
byId("keep").addEventListener("click", () => confirmation.close());
byId("erase").addEventListener("click", () => {
  confirmation.close();
  show(store.EMPTY);
  store.erase();
  notify("Cleared. This browser now keeps nothing.");
});

connectFileButtons(view);
store.onChangeElsewhere(show);
show(store.load() ?? store.EMPTY);
void connection.watch();
