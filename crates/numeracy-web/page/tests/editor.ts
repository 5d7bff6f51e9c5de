// A server of the test's own, and the page's parts by what a user calls them.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page, type Route } from "@playwright/test";

export class Editor {
  private server: ChildProcess | undefined;
  private url: URL | undefined;
  readonly text;
  readonly ghost;
  readonly underlined;
  readonly cards;
  readonly plot;

  constructor(readonly page: Page) {
    this.text = page.getByRole("textbox", { name: "Report" });
    this.ghost = page.locator(".ghost");
    this.underlined = page.locator(".finding");
    this.cards = page.getByRole("region", { name: "Findings" }).getByRole("listitem");
    this.plot = page.getByRole("region", { name: "What the model expected" }).getByRole("img");
  }

  /** Starts the server, on the same port as before if it has run before. */
  async serve(...flags: string[]): Promise<void> {
    const program = process.env.NUMERACY_EDITOR ?? "";
    const port = ["--port", this.url?.port ?? "0"];
    const server = spawn(program, [...port, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    this.server = server;
    for await (const line of createInterface(server.stdout)) {
      this.url = new URL(line);
      return;
    }
    throw new Error(`${program} printed no address`);
  }

  async stop(): Promise<void> {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  async open(...flags: string[]): Promise<void> {
    await this.serve(...flags);
    await this.page.goto(`${this.url}`);
    await this.checked();
  }

  async checked(): Promise<void> {
    await expect(this.page.locator("#findings")).toHaveAttribute("data-progress", "checked");
  }

  /** The report, without any grey text. */
  written(): Promise<string> {
    return this.text.evaluate((content) => {
      const copy = content.cloneNode(true) as Element;
      for (const widget of copy.querySelectorAll(".ghost, .cm-placeholder")) widget.remove();
      return [...copy.children].map((line) => line.textContent).join("\n");
    });
  }

  /** Holds back requests to an endpoint. The result waits for each in turn. */
  async hold(name: string): Promise<() => Promise<Route>> {
    const held: Route[] = [];
    await this.page.route(`**/api/v1/${name}`, (route) => void held.push(route));
    return async () => {
      await expect.poll(() => held.length).toBeGreaterThan(0);
      return held.shift() as Route;
    };
  }

  async expectAccessible(): Promise<void> {
    // The page has no frames, so axe need not open a second one to gather their results.
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    expect(violations).toEqual([]);
  }
}

/** Every test also fails on a script error, a breach of the policy or a request to another site. */
export const test = base.extend<{ editor: Editor }>({
  editor: async ({ page }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      const isRefusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusal) problems.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) problems.push(request.url());
    });
    const editor = new Editor(page);
    await use(editor);
    await editor.stop();
    expect(problems).toEqual([]);
  },
});
