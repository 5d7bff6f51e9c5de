// Noticing that the server has stopped, and that it is back.

import { api, type Setup, Stopped } from "./api";
import { byId } from "./dom";

const RUNNING_POLL_MS = 5000;
const STOPPED_POLL_MS = 1000;

interface Listener {
  /** Called after each restart too, since the server may then have another model. */
  started(setup: Setup): void;
  stopped(): void;
}

export class Connection {
  private running = false;
  private timer = 0;

  constructor(private readonly listener: Listener) {}

  async watch(): Promise<void> {
    try {
      if (this.running) await api.health();
      else this.start(await api.setup());
    } catch (error) {
      if (error instanceof Stopped) this.lose();
    }
    this.schedule();
  }

  lose(): void {
    this.running = false;
    byId("stopped").hidden = false;
    this.listener.stopped();
    this.schedule();
  }

  private start(setup: Setup): void {
    this.running = true;
    byId("stopped").hidden = true;
    this.listener.started(setup);
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const wait = this.running ? RUNNING_POLL_MS : STOPPED_POLL_MS;
    this.timer = window.setTimeout(() => this.watch(), wait);
  }
}
