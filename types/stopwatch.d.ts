interface Window {
  /** Where benchmarks/stopwatch.js leaves its result. */
  timing?: Promise<[milliseconds: number, blankFrames: number]>;
}
