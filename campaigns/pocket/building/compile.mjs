// Usage: node compile.mjs PYODIDE FOLDER...
// Writes FOLDER.zip, with bytecode in place of Python source. The same folder gives the same bytes.
import { dirname, basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });

const pack = pyodide.runPython(`
import py_compile
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# The rest lose their docstrings and assertions, which are a tenth of the download.
KEPT_WHOLE = ("campaigns/", "scripts_engine/", "pyodide/", "_pyodide/")

def pack(folder):
    with ZipFile(f"{folder}.zip", "w") as archive:
        for path in sorted(Path(folder).rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.suffix == ".py":
                mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
                level = 0 if name.startswith(KEPT_WHOLE) else 2
                compiled = py_compile.compile(path, "/tmp/compiled", name, True, level, mode)
                archive.writestr(ZipInfo(f"{name}c"), Path(compiled).read_bytes())
            elif path.is_file():
                archive.writestr(ZipInfo(name), path.read_bytes())

pack`);

for (const [index, folder] of folders.entries()) {
  pyodide.mountNodeFS(`/host-${index}`, dirname(folder));
  pack(`/host-${index}/${basename(folder)}`);
}
