// The live panel: plays what its controls say, and holds that against the published cells.

import { say } from "../scripts/words.js";
import { element, openWidget } from "../widgets/common.js";
import { control, labelled } from "./controls.js";
import { Engine, Refused, Superseded, TooDear, canRunTheEngine, playedOut } from "./engine.js";
import { drawAgainstThePublished, drawDistribution } from "./figures.js";
import { asText, asToml, percent, spelled, valueOf } from "./values.js";
import { Walk } from "./walk.js";

/** @typedef {import("./controls.js").Declared} Declared */
/** @typedef {import("./engine.js").Summary} Summary */
/** @typedef {import("./figures.js").Point & {values: Record<string, unknown>, runs: [string, string][], exact: number | null, digest: string}} Cell */
/** @typedef {{label: string, strategy: string, cells: Cell[]}} Series */
/** @typedef {{title: string, game: string, paired: boolean, series: Series[]}} Study */
/** @typedef {{size: string, unit: string, max_n: number, is_for_two: boolean, controls: Declared[], strategies: {name: string, controls: Declared[]}[]}} Game */
/** @typedef {{game: string, strategy: string, n: unknown, values: Record<string, unknown>, paired: boolean, runs: unknown[][]}} Choice */

const MOST_POINTS_OF_A_CURVE = 24;
const MS_FOR_A_POINT = 400;
const MOST_TRIALS = 1e9;

class Panel {
  #engine = new Engine();
  #jobs = 0;
  /** 0 until the page is laid out. To ask for it sooner would lay the page out twice, and delay its opening. */
  #width = 0;
  /** As the engine reads it, since the field may hold a formula. */
  #n = "";
  #section;
  /** @type {Record<string, Game>} */
  #games;
  /** @type {{study: Study, series: Series}[]} */
  #origins;
  #from = document.createElement("select");
  #strategy = document.createElement("select");
  /** @type {import("./controls.js").Control[]} */
  #controls = [];
  /**
   * What the controls held, also those of a strategy that has been left.
   * @type {Record<string, string | undefined>}
   */
  #earlierTexts = {};
  #walk;
  /** @type {import("./figures.js").Point[]} */
  #own = [];
  /** @type {Summary | undefined} */
  #summary;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.#section = section;
    this.#part(".substitute").hidden = true;
    /** @type {{games: Record<string, Game>, studies: Study[], label: string, n: string}} */
    const { games, studies, label, n } = openWidget(this.#part(".widget"));
    this.#games = games;
    this.#origins = studies.flatMap((study) => study.series.map((series) => ({ study, series })));
    for (const study of studies) {
      const options = study.series.map((series) => new Option(series.label));
      this.#from.append(Object.assign(element("optgroup", "", ...options), { label: study.title }));
    }
    this.#from.selectedIndex = this.#origins.findIndex(({ series }) => series.label === label);
    this.#part(".origin").append(labelled("from", [say("live-from")], this.#from), labelled("strategy", [say("live-strategy")], this.#strategy));
    this.#walk = new Walk(this.#part(".walk"), () => this.#choice());
    this.#listen();
    this.#showPublished(this.#nearestCell(n));
    this.#followLink();
  }

  #listen() {
    const on = (/** @type {string} */ selector, /** @type {() => unknown} */ action) => this.#part(selector).addEventListener("click", action);
    this.#from.addEventListener("change", () => this.#showPublished(this.#nearestCell()));
    this.#strategy.addEventListener("change", () => {
      this.#makeControls(Object.assign(this.#earlierTexts, this.#texts()));
      this.#play();
    });
    on(".replay", () => this.#replay());
    on(".curve", () => this.#playCurve());
    on(".stop", () => this.#job(async () => say("live-stopped")).then(() => this.#clearIfStale()));
    on(".copy-toml", () => this.#copy(".toml"));
    on(".copy-link", () => this.#copy(".link"));
    addEventListener("hashchange", () => this.#followLink());
    new ResizeObserver(([entry]) => {
      if (!entry || entry.contentRect.width === this.#width) return;
      this.#width = entry.contentRect.width;
      // Drawing changes the height, which an observer may not do at once.
      requestAnimationFrame(() => {
        this.#draw();
        this.#walk.draw();
      });
    }).observe(this.#section);
    // So the page opens without the engine, and yet that is ready for the first move.
    new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#engine.started(), { rootMargin: "600px" }).observe(this.#section);
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#section.querySelector(selector));
  }

  get #origin() {
    return /** @type {{study: Study, series: Series}} */ (this.#origins[this.#from.selectedIndex]);
  }

  get #game() {
    return /** @type {Game} */ (this.#games[this.#origin.study.game]);
  }

  /** Of the origin's, by the ratio of their sizes. */
  #nearestCell(n = this.#n) {
    const distance = (/** @type {Cell} */ cell) => (cell.n === n ? -1 : Math.abs(Math.log(Number(cell.n) / Number(n))));
    return this.#origin.series.cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @returns {Record<string, string | undefined>} */
  #texts() {
    return Object.fromEntries(this.#controls.map(({ declared, field }) => [declared.key, field.value]));
  }

  /** @param {Record<string, string | undefined>} texts */
  #makeControls(texts) {
    const game = this.#game;
    const sizes = this.#origin.series.cells.map((cell) => Number(cell.n)).filter(Number.isSafeInteger);
    /** @type {Declared[]} */
    const all = [
      ...(game.strategies.find(({ name }) => name === this.#strategy.value)?.controls ?? []),
      { key: "n", about: game.size, default: sizes.at(-1) ?? 1, range: [1, game.max_n], is_whole: true, stops: sizes },
      ...game.controls,
      { key: "trials", about: say("live-trials"), default: 100_000, range: [10, MOST_TRIALS], is_whole: true },
      { key: "seed", about: say("live-seed"), default: 0, is_whole: true },
    ];
    this.#controls = all.map((declared) => control(declared, texts[declared.key], () => this.#play()));
    this.#part(".parameters").replaceChildren(...this.#controls.map(({ box }) => box));
    this.#part(".walk").hidden = this.#origin.study.game !== "guess" || this.#strategy.value !== "mcmc";
  }

  /** @returns {Choice} */
  #choice() {
    const given = this.#controls.map(({ declared, field }) => [declared.key, valueOf(field.value, declared.is_whole ?? false)]);
    const { n, seed, trials, ...values } = Object.fromEntries(given);
    const { game, paired } = this.#origin.study;
    return { game, strategy: this.#strategy.value, n, values, paired, runs: [[seed, trials]] };
  }

  /** @param {Cell} cell */
  #setControls(cell) {
    this.#earlierTexts = {};
    this.#strategy.replaceChildren(...this.#game.strategies.map(({ name }) => new Option(name)));
    this.#strategy.value = this.#origin.series.strategy;
    const [seed, trials] = cell.runs[0] ?? [];
    this.#makeControls({ ...Object.fromEntries(Object.entries(cell.values).map(([key, value]) => [key, asText(value)])), n: cell.n, seed, trials });
    this.#part(".curve").hidden = this.#sizes().length < 2;
    this.#describe({ n: cell.n, values: cell.values }, cell.runs);
    this.#walk.reset();
  }

  /** @param {Cell} cell */
  #showPublished(cell) {
    this.#setControls(cell);
    this.#job(async () => say("live-invitation"));
    [this.#own, this.#summary] = [[], undefined];
    const games = cell.runs.reduce((sum, [, trials]) => sum + Number(trials), 0);
    this.#showNumbers({ ...cell, games }, cell.exact, true);
    this.#draw();
  }

  /**
   * @param {Pick<Summary, "mean" | "games" | "unfinished" | "wrong">} summary
   * @param {number | null} exact
   */
  #showNumbers({ mean, games, unfinished, wrong }, exact, isPublished = false) {
    this.#part(".outcome").classList.remove("is-stale");
    this.#part(".mean").textContent = `${this.#meanOf({ mean, unfinished })} ${this.#game.unit}`;
    const sentences = [say("live-games", { games, published: isPublished, spread: mean[1] !== mean[2] })];
    if (exact !== null) sentences.push(say("live-exact", { mean: spelled([exact, exact, exact]) }));
    if (unfinished > 0) sentences.push(say("live-unfinished", { games: unfinished }));
    if (wrong) sentences.push(say("live-wrong", { share: percent(wrong[0]), low: percent(wrong[1]), high: percent(wrong[2]) }));
    this.#part(".details").textContent = sentences.join(" ");
  }

  /**
   * Games that were cut off make a count a lower bound, but not a lead.
   * @param {Pick<Summary, "mean" | "unfinished">} summary
   */
  #meanOf({ mean, unfinished }) {
    return `${unfinished > 0 && !this.#game.is_for_two ? "≥ " : ""}${spelled(mean)}`;
  }

  #draw() {
    if (this.#width === 0) return;
    const { study, series } = this.#origin;
    const { unit, size, is_for_two } = this.#game;
    drawAgainstThePublished(this.#part(".against"), { lines: study.series, origin: series, own: this.#own, unit, size, capsAreBounds: !is_for_two });
    if (this.#summary) drawDistribution(this.#part(".distribution"), this.#summary, unit);
    else this.#part(".distribution").replaceChildren();
  }

  /**
   * Ends what is being played, and does `work`, which gives the sentence to end on.
   * @param {(ask: import("./engine.js").Ask) => Promise<string>} work
   */
  async #job(work) {
    const [status, stop] = [this.#part(".status"), /** @type {HTMLButtonElement} */ (this.#part(".stop"))];
    const tell = (/** @type {string} */ sentence, isBad = false) => {
      status.textContent = sentence;
      status.classList.toggle("bad", isBad);
    };
    tell(say("live-playing"));
    stop.disabled = false;
    const job = ++this.#jobs;
    const ask = await this.#engine.newJob();
    try {
      const sentence = await work(ask);
      if (job !== this.#jobs) return;
      tell(sentence);
    } catch (error) {
      if (error instanceof Superseded) return;
      if (!(error instanceof Refused || error instanceof TooDear)) throw error;
      tell(error instanceof Refused ? say("live-refused", { reason: error.message }) : say("live-too-dear"), true);
      this.#clearIfStale();
    }
    // A button that is disabled while it has the focus would lose the reader's place.
    if (document.activeElement === stop) this.#part(".replay").focus();
    stop.disabled = true;
  }

  /** The last numbers must not pass for those of a setting that has none. */
  #clearIfStale() {
    if (!this.#part(".outcome").matches(".is-stale")) return;
    this.#part(".outcome").classList.remove("is-stale");
    [this.#own, this.#summary] = [[], undefined];
    this.#part(".mean").textContent = "–";
    this.#part(".details").textContent = "";
    this.#draw();
  }

  /**
   * @param {import("./engine.js").Ask} ask
   * @param {Choice} choice
   */
  async #playOne(ask, choice) {
    this.#part(".outcome").classList.add("is-stale");
    this.#describe(choice, choice.runs);
    const started = await ask({ start: choice });
    this.#describe(started, choice.runs);
    for (const { declared, follow } of this.#controls) follow?.(declared.key === "n" ? started.n : started.values[declared.key]);
    const summary = await playedOut(ask, (soFar) => {
      [this.#own, this.#summary] = [[{ ...soFar, n: started.n }], soFar];
      this.#showNumbers(soFar, null);
      this.#draw();
    });
    const exact = await ask("exact").catch((error) => (error instanceof TooDear ? null : Promise.reject(error)));
    this.#showNumbers(summary, exact);
    return summary;
  }

  #play() {
    this.#walk.reset();
    this.#job(async (ask) => {
      const own = await this.#playOne(ask, this.#choice());
      const cell = this.#nearestCell();
      return say("live-done", { mean: this.#meanOf(own), label: this.#origin.series.label, n: BigInt(cell.n), published: this.#meanOf(cell) });
    });
  }

  #replay() {
    const cell = this.#nearestCell();
    this.#setControls(cell);
    this.#job(async (ask) => {
      const { digest } = await this.#playOne(ask, { ...this.#choice(), values: cell.values, runs: cell.runs });
      return say("live-replayed", { same: digest === cell.digest, published: this.#meanOf(cell) });
    });
  }

  /** The published sizes, in rising order. */
  #sizes() {
    const all = [...new Set(this.#origin.study.series.flatMap((series) => series.cells.map((cell) => cell.n)))].sort((a, b) => Number(a) - Number(b));
    return all.filter((_, place) => (all.length - 1 - place) % Math.ceil(all.length / MOST_POINTS_OF_A_CURVE) === 0);
  }

  #playCurve() {
    this.#clearIfStale();
    this.#job(async (ask) => {
      const choice = this.#choice();
      /** @type {import("./figures.js").Point[]} */
      const curve = [];
      /** @type {unknown} */
      let refusal;
      /** @type {Record<string, string[]>} */
      const notes = { "live-curve-refused": [], "live-curve-short": [] };
      for (const n of this.#sizes()) {
        try {
          await ask({ start: { ...choice, n } });
        } catch (error) {
          // A fixed secret, say, needs a range that holds it.
          if (!((refusal = error) instanceof Refused)) throw error;
          notes["live-curve-refused"]?.push(n);
          continue;
        }
        const summary = await playedOut(ask, () => {}, MS_FOR_A_POINT);
        if (!summary.is_done) notes["live-curve-short"]?.push(n);
        curve.push({ ...summary, n });
        this.#own = curve;
        this.#draw();
      }
      if (curve.length === 0) throw refusal;
      const sentences = Object.entries(notes).flatMap(([id, sizes]) => (sizes.length > 0 ? [say(id, { sizes: sizes.join(", ") })] : []));
      return [say("live-curve-done", { sizes: curve.length }), ...sentences].join(" ");
    });
  }

  /**
   * Renews what names the present setting.
   * @param {{n: unknown, values: Record<string, unknown>}} setting
   * @param {unknown[][]} runs
   */
  #describe({ n, values }, runs) {
    const { study, series } = this.#origin;
    this.#n = String(n);
    this.#part(".replay").textContent = say("live-replay", { n: BigInt(this.#nearestCell().n) });
    this.#part(".replay").title = series.label;
    const isOfTheGame = (/** @type {[string, unknown]} */ [key]) => this.#game.controls.some((declared) => declared.key === key);
    const count = (/** @type {unknown} */ value) => (/^(0|[1-9]\d{0,17})$/.test(String(value)) ? String(value) : asToml(value));
    const seeds = runs.filter(([, trials]) => trials === runs[0]?.[1]).map(([seed]) => count(seed));
    const strategy = { name: this.#strategy.value, ...Object.fromEntries(Object.entries(values).filter((entry) => !isOfTheGame(entry))) };
    this.#part(".toml").textContent = [
      "[[study]]",
      `game = ${asToml(study.game)}`,
      `n = ${count(n)}`,
      ...Object.entries(values).filter(isOfTheGame).map(([key, value]) => `${key} = ${asToml(value)}`),
      ...(study.paired ? ["paired = true"] : []),
      `seed = ${seeds.length > 1 ? `[${seeds.join(", ")}]` : seeds[0]}`,
      `trials = ${count(runs[0]?.[1])}`,
      `strategies = [${asToml(strategy)}]`,
    ].join("\n");
    const link = new URLSearchParams({ from: String(this.#from.selectedIndex), strategy: this.#strategy.value });
    for (const { declared, field } of this.#controls) link.set(declared.key, field.value);
    // The folders of a local file are private, and of no use to others.
    const file = location.protocol === "file:" ? location.pathname.split("/").at(-1) : location.href.split(/[?#]/)[0];
    this.#part(".link").textContent = `${file}#${this.#section.id}?${link}`;
    this.#part(".copied").textContent = "";
  }

  #followLink() {
    const start = `#${this.#section.id}?`;
    if (!location.hash.startsWith(start)) return;
    const { from, strategy, ...texts } = Object.fromEntries(new URLSearchParams(location.hash.slice(start.length)));
    if (this.#origins[Number(from)]) this.#from.selectedIndex = Number(from);
    this.#showPublished(this.#nearestCell(texts.n));
    if (this.#game.strategies.some(({ name }) => name === strategy)) this.#strategy.value = strategy ?? "";
    this.#makeControls({ ...this.#texts(), ...texts });
    this.#section.scrollIntoView();
    this.#play();
  }

  /** @param {string} selector */
  async #copy(selector) {
    const code = this.#part(selector);
    getSelection()?.selectAllChildren(code);
    // A notebook's frame has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(code.textContent ?? "").then(() => true, () => false);
    this.#part(".copied").textContent = say("live-copied", { copied: isCopied ?? false });
  }
}

if (canRunTheEngine()) for (const section of document.querySelectorAll("section.live")) new Panel(/** @type {HTMLElement} */ (section));
