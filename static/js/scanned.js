// A sheet's link holds its save code in the fragment, which no server or log is sent. This posts it.
function sendScannedCode() {
  const code = location.hash.slice(1);
  if (!/^loremark/i.test(code)) return;
  history.replaceState(null, "", location.pathname); // or Back would send it again
  const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("[name=code]"));
  field.value = code;
  field.form?.setAttribute("action", location.pathname);
  field.form?.submit();
}

// A second sheet may be scanned into the tab that shows the first.
addEventListener("hashchange", sendScannedCode);
sendScannedCode();
