// Starts Python, with Loremark in it.
import { VERSION } from "./contents.js";
import { ROOT, bytesOf, file } from "./files.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const HOME = `${ROOT}pocket/python/`;
const ENVIRONMENT = {
  DJANGO_SETTINGS_MODULE: "campaigns.pocket.settings",
  DJANGO_ALLOW_ASYNC_UNSAFE: "1", // Pyodide always has an event loop, though requests take turns
  LOREMARK_DATA_DIR: "/data",
  LOREMARK_SECRET_KEY: "pocket", // it signs only the session, which never leaves the database
  POCKET_ROOT: ROOT,
  POCKET_VERSION: VERSION,
  PYDANTIC_DISABLE_PLUGINS: "1", // there are none, and the search for them is slow
  PYTHONPATH: "/app:/libraries.zip:/zones.zip",
};

// Pyodide fetches its own files, and a worker's requests do not come to that worker.
const fromNetwork = fetch.bind(self);
self.fetch = (address, options) =>
  String(address).startsWith(HOME) ? file(String(address).slice(HOME.length)) : fromNetwork(address, options);

export async function startPython() {
  // Pyodide would wait for ever for a file that it cannot have.
  await Promise.all(["pyodide.asm.wasm", "standard.zip"].map(async (name) => (await file(name)).body.cancel()));
  const [pyodide, libraries, zones, ...unpacked] = await Promise.all([
    loadPyodide({ indexURL: HOME, stdLibURL: `${HOME}standard.zip`, createPyodideModule, env: ENVIRONMENT }),
    ...["libraries.zip", "zones.zip", "native.zip", "app.zip"].map(bytesOf),
  ]);
  pyodide.FS.writeFile("/libraries.zip", libraries, { canOwn: true });
  pyodide.FS.writeFile("/zones.zip", zones, { canOwn: true });
  for (const archive of unpacked) pyodide.unpackArchive(archive, "zip", { extractDir: "/app" });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  return { FS: pyodide.FS, gateway: pyodide.pyimport("campaigns.pocket.gateway") };
}
