// Loads the site's scripts, or finds out why it cannot. The build puts this in index.html itself.

{
  /** @type {import("../../../../types/wire.js").SiteSettings} */
  const { files, sizes } = JSON.parse(document.getElementById("settings")?.textContent ?? "");

  /** Reloads if the host now has another build, whose files have other names. */
  window.reloadIfRebuilt = async () => {
    const index = await fetch(location.pathname, { cache: "reload" }).catch(() => undefined);
    const text = index?.ok ? await index.text() : "";
    const isRebuilt = text.includes("gbviz-files-") && !text.includes(files);
    if (isRebuilt) location.reload();
    return isRebuilt;
  };

  window.lessonIn = async (code) => {
    const packed = Uint8Array.from(atob(code.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  };

  /** A link's preview takes three files in turn. Asked for now, they come along with the scripts. */
  const fetchAhead = async () => {
    const { page } = await window.lessonIn(location.hash.slice("#lesson=".length));
    const names = ["-link.json", ".json", "-0.bin", "-1.bin", "-2.bin"];
    const paths = names.map((name) => `${files}/${page}${name}`).filter((path) => path in sizes);
    await Promise.all(paths.map(async (path) => (await fetch(path, { cache: "force-cache" })).blob()));
  };
  if (location.hash.startsWith("#lesson=")) fetchAhead().catch(() => {});

  const explain = async () => {
    if (await window.reloadIfRebuilt()) return;
    // The browser may have kept a damaged copy, and would use it again after a reload.
    const links = [...document.querySelectorAll("link")];
    await Promise.allSettled(links.map(({ href }) => fetch(href, { cache: "reload" })));
    const script = await fetch(`${files}/site.js`, { cache: "reload" }).catch(() => undefined);
    const isMislabelled = script?.ok && !/script/.test(script.headers.get("Content-Type") ?? "");
    document.querySelector(".site-loading")?.remove();
    document.getElementById(isMislabelled ? "mislabelled" : "unserved")?.removeAttribute("hidden");
  };
  import(new URL(`${files}/site.js`, location.href).href).catch(explain);
}
