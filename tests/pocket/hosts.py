"""A static host on loopback, which serves a site under a sub-path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/games/loremark/"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        if not path.startswith(SUB_PATH):
            return ""
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]))

    def send_head(self):
        del self.headers["If-Modified-Since"]  # an upgrade may be no newer by the clock
        self.directory = str(self.server.site)
        return super().send_head()

    def send_error(self, code, *words):
        """As static hosts do, it shows the site's own `404.html`."""
        page = (self.server.site / "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page)

    def copyfile(self, source, target):
        super().copyfile(source, target)
        self.server.sent[self.path] = source.tell()

    def log_message(self, *words):
        pass


class Host:
    """`sent` has the bytes of each file that it has served."""

    def __init__(self):
        self.port, self.server, self.sent = 0, None, {}

    @property
    def root(self):
        return f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def serve(self, site):
        """Always at the same address, since a browser keeps its storage by that."""
        self.stop()
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Files)
        self.server.site, self.server.sent = site, self.sent
        self.port = self.server.server_port
        threading.Thread(target=partial(self.server.serve_forever, 0.05), daemon=True).start()
        return self

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
            self.server = None
