"""Scripts that make Chromium behave as some other browsers do."""

REFUSE_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""

HOME_SCREEN_APP = """
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.isTapTooOld) throw new DOMException("", "NotAllowedError");
  window.shared = [file.name, await file.text()];
};"""
