// A page's side of the pocket edition.
import { checkPage } from "../js/live.js";
import { keepPythonAwake } from "./waking.js";
import { sendFilesAsBytes, shareDownloads } from "./files.js";
import { askToKeepStorage } from "./storage.js";
import { watchForNewVersions } from "./versions.js";

const ROOT = new URL("../../../", import.meta.url).href;

// There is no stream of updates. The worker tells the other tabs of a change.
navigator.serviceWorker.onmessage = () => checkPage();

keepPythonAwake(ROOT);
shareDownloads();
sendFilesAsBytes();
askToKeepStorage();
watchForNewVersions(ROOT);
