// The JSON that passes between Python and the scripts. tests/web/test_wire.py checks that they agree.

// gbviz/web/wire.py

export type Phase = [key: string, label: string, steps: number, folded: number, leadsOut: boolean];
export type Chapter = [key: string, label: string, joiner: string, phases: Phase[]];

/** Its text is HTML, already escaped. */
export interface Scene {
  layout: string;
  heading: string;
  question: Scene | null;
  /** It has one, which was not asked for. */
  lacksQuestion: boolean;
  sentence: string;
  tabs: string;
  controls: string;
  algorithm: string;
  table: string;
  tree: string;
  formula: string;
  rowFormulas: Record<string, string | undefined>;
  notes: string;
  teacher: string;
  figures: Figure[];
  hasEveryRow: boolean;
}

export interface Figure {
  caption: string;
  alt: string;
  data: Trace[];
  layout: Layout;
  spots: Record<string, [x: number, y: number] | undefined>;
  action: string;
  takesPoints: boolean;
  dragged: string;
  slot: string;
}

// gbviz/render/figure.py. These name only the keys that the scripts read; plotly reads the rest.

export interface Trace {
  type: string;
  x: number[];
  y: number[];
  marker?: object;
  /** For each mark, its row's number, or the value to send with the figure's action. */
  customdata?: (number | string)[];
  /** Only a trace that has one is listed among the chart's numbers. */
  name?: string;
  opacity?: number;
  meta?: { isStairs?: boolean; predicted?: number[] };
}

export interface Axis {
  range: [number, number];
  title: { text: string };
  visible?: boolean;
  tickvals?: number[];
  ticktext?: (string | number)[];
}

export interface Layout {
  xaxis: Axis;
  yaxis: Axis;
  images?: { source: string }[];
}

// gbviz/handouts/export.py

export interface OfflineLesson {
  chapters: Chapter[];
  chunks: string[];
  chunkSize: number;
  start: string;
}

// gbviz/session/action.py

export interface Action {
  name: string;
  table?: string;
  subject?: string;
  value?: unknown;
  row?: number | null;
  /** Given by the outbox. */
  number?: number;
}

// gbviz/session/exchange.py

export interface View {
  page: string;
  table: string;
  rowIds: [first: number, count: number][];
  grid: Grid | null;
  stage: Showing | Obstacle | null;
  panels: Panels;
}

export interface Reply extends View {
  message: string;
  effects: Effect[];
  /** The stage shows results so far, and more are to be had by asking again. */
  hasMore: boolean;
  save: Save;
}

export type Effect =
  | { name: "download"; value: string }
  | { name: "present"; value: boolean }
  | { name: "go"; value: string }
  | { name: "play"; value: null };

/** Each is HTML. */
export interface Panels {
  picker: string;
  sidebar: string;
  main: string;
  dialog: string;
  /** Empty unless a fit is under way. */
  fitting: string;
}

export interface Grid {
  html: string;
  isFull: boolean;
  choices: Record<string, string[]>;
}

export interface Showing {
  id: string;
  /** Null if the browser has this deck already. */
  deck: { chapters: Chapter[]; scene: Scene } | null;
  place: string;
  follow: number | null;
  pace: number;
  subject: string;
  /** Whether each move is reported at once. */
  tracks_progress: boolean;
  obstacle?: undefined;
}

export interface Obstacle {
  obstacle: string;
  id?: undefined;
  subject?: undefined;
}

export interface ScenesRequest {
  deck: string;
  places: string[];
  follow: number | null;
  with_questions: boolean;
}

// gbviz/session/autosave.py

export interface Save {
  desk: string;
  progress: Record<string, unknown>;
  keys: string[];
  news: Record<string, string>;
  listed: Record<string, string[]>;
  unopened: string[];
  /** Added by the site: the place on each page whose preview is still true for this visitor. */
  previews?: Record<string, string>;
}

export interface Saved {
  occasion: "new tab" | "reload" | "reconnection";
  desk: string;
  progress: Save["progress"];
  records: Record<string, string>;
  listed: string[];
  edited: string[];
}

// gbviz/hosts/static/

export interface SiteSettings {
  /** The page that the site opens on. */
  page: string;
  /** The pages that have a preview. */
  previews: string[];
  /** The folder that holds Python. */
  python: string;
  /** The folder that holds the rest. */
  files: string;
  serviceWorker: string;
  /** Each file's, in bytes, by path. A compressed one's is followed by its size when unpacked. */
  sizes: Record<string, number[]>;
  withSidebar: string[];
}

export interface Preview {
  view: View;
  chunks: number;
  chunkSize: number;
}

/** Its first message. `lessons` are the texts of lesson files: this build's, and perhaps an earlier one's. */
export type Start = { root: string; settings: SiteSettings; lessons: string[] };
export type ToWorker = { id: number; call: string; body: string };
export type FromWorker =
  | { kind: "ready" | "complete" | "missed" }
  | { kind: "progress"; share: number }
  | { kind: "failed"; cause: "files" | "browser" }
  | { kind: "answer"; id: number; status: number; name: string; body: Uint8Array<ArrayBuffer> };

// gbviz/hosts/streamlit/shell.py

export interface SlotData {
  part: "sidebar" | "main";
  page: string;
  /** Their names, in order, with spaces between. */
  pages: string;
  /** The page that a new tab at this address opens on. */
  opensOn: string;
}
