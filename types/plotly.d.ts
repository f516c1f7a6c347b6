// The little of plotly.js that we call. It is a global, loaded by a plain script.

/** An element that plotly has drawn in. */
interface PlotlyElement extends HTMLElement {
  layout: { images: { source: string }[] };
  once(event: "plotly_animatingframe", listener: () => void): void;
}

declare const Plotly: {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  animate(element: HTMLElement, frame: { data: object[] }, options: object): Promise<void>;
  toImage(element: Element, options: { format: "svg" }): Promise<string>;
  purge(element: HTMLElement): void;
};

interface Window {
  /** Absent until the script has loaded. */
  Plotly?: typeof Plotly;
}
