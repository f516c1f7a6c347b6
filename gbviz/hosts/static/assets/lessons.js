// The lesson that the site was built from, and links to its steps.

/** @import { SiteSettings } from "../../../../types/wire.js" */
/** @import { Downloader } from "./download.js" */

/**
 * This build's lesson, and then the one before it: a change made under that may still be waiting.
 * @param {Downloader} downloader @param {SiteSettings} settings @param {import("./store.js").Store} store
 */
export async function lessonFiles(downloader, { files }, store) {
  const own = await (await downloader.get(`${files}/lesson.bin`)).text();
  /** @type {string[]} */
  const known = (await store.fact("lessons")) ?? [];
  const lessons = [...new Set([own, ...known])].slice(0, 2);
  if (known[0] !== own) await store.setFact("lessons", lessons);
  return lessons;
}

/**
 * Where a link leads, if it differs only in its step from a lesson that has a preview.
 * @param {Downloader} downloader @param {SiteSettings} settings @param {string} code
 * @returns {Promise<{page: string, place: string} | undefined>}
 */
export async function previewedStep(downloader, { files, previews }, code) {
  const linked = await window.lessonIn(code);
  if (!previews.includes(linked.page)) return undefined;
  const own = JSON.parse(await (await downloader.get(`${files}/${linked.page}-link.json`)).text());
  const isOwn = Object.keys(own).every((key) => JSON.stringify(own[key]) === JSON.stringify(linked[key]));
  return isOwn ? { page: linked.page, place: `${linked.place}` } : undefined;
}
