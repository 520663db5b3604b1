"""Real JupyterLab in a real Chromium, both confined to this computer."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
PANEL = "window.jupyterapp.shell.currentWidget"
IDLE = f"window.jupyterapp && {PANEL}?.sessionContext?.kernelDisplayStatus === 'idle'"
# The lower edge of the slide, and anything on it that is cut off at the side or set too small.
MEASURE_SLIDE = """() => {
  const cells = [...document.querySelectorAll('.jp-Cell')].filter(c => c.offsetHeight > 0);
  const inside = selector => cells.flatMap(c => [...c.querySelectorAll(selector)]);
  inside('details').forEach(d => d.open = true);
  const boxes = inside('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown, pre, mjx-container');
  const texts = inside('p, td, li, .cm-line, textarea, pre').filter(e => e.offsetHeight > 0);
  return {
    first: cells[0].innerText.slice(0, 60),
    top: cells[0].getBoundingClientRect().top,
    bottom: Math.max(...cells.map(c => c.getBoundingClientRect().bottom)),
    wide: boxes.filter(e => e.clientWidth && e.scrollWidth > e.clientWidth + 4).length,
    smallest: Math.min(99, ...texts.map(e => parseFloat(getComputedStyle(e).fontSize))),
  };
}"""


# The value of a Python expression in the notebook's kernel, as the kernel reports it.
EVALUATE = """async expression => {
  const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const request = {code: '', silent: true, user_expressions: {value: expression}};
  return (await kernel.requestExecute(request).done).content.user_expressions.value;
}"""
SCREEN = {"width": 1280, "height": 720}


def chromium():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


class Lab:
    def __init__(self, browser, url, token):
        self.browser, self.url, self.token = browser, url, token

    def request(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(self.url + path, headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    @contextmanager
    def open(self, notebook, viewport=SCREEN):
        """A page with the notebook open and its kernel idle. Nothing is run."""
        address = f"lab/workspaces/{secrets.token_hex(4)}/tree/{notebook}"
        with self.visit(address, IDLE, viewport) as page:
            yield page

    @contextmanager
    def visit(self, address, ready, viewport=SCREEN):
        """Any page of the server, once the JavaScript expression `ready` is true."""
        page = self.browser.new_page(viewport=viewport)
        page.set_default_timeout(90_000)
        page.route(lambda url: not url.startswith(self.url), lambda route: route.abort())
        page.goto(f"{self.url}{address}?token={self.token}")
        page.wait_for_function(ready)
        try:
            yield page
        finally:
            page.close()
            for session in self.request("api/sessions"):
                self.request(f"api/sessions/{session['id']}", "DELETE")


def command(page, name, **arguments):
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def evaluate(page, expression):
    """The value of a Python expression in the notebook's kernel. JSON must be able to hold it."""
    reply = page.evaluate(EVALUATE, f"__import__('json').dumps({expression})")
    if reply["status"] != "ok":
        raise RuntimeError(f"{expression} raised {reply['ename']}: {reply['evalue']}")
    return json.loads(ast.literal_eval(reply["data"]["text/plain"]))


def cells(page):
    """The cells as they now stand, in the form in which they would be saved."""
    return page.evaluate(f"{PANEL}.model.toJSON().cells")


def overflows(slide):
    """Whether some of a slide is off the screen, or too small to read."""
    too_tall = slide["top"] < 0 or slide["bottom"] > SCREEN["height"]
    return too_tall or slide["wide"] > 0 or slide["smallest"] < 16


def slides(page, first=0):
    """Start the slide show, and measure each slide in turn with its folds open."""
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in cells(page)]
    page.evaluate(f"{PANEL}.content.activeCellIndex = 0")
    command(page, "deck:start")
    page.wait_for_timeout(1000)
    for index, kind in enumerate(kinds):
        if kind == "slide" and index >= first:
            page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
            page.wait_for_timeout(150)
            yield {"cell": index, **page.evaluate(MEASURE_SLIDE)}


@contextmanager
def start(folder, scratch, program="jupyterlab"):
    with (
        serve([sys.executable, "-m", program], folder, scratch) as (url, token),
        sync_playwright() as playwright,
    ):
        yield Lab(
            playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"]),
            url,
            token,
        )


@contextmanager
def serve(program, folder, scratch):
    """Start JupyterLab in `folder`, with all of Jupyter's own files kept under `scratch`."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {**os.environ, **{name: str(scratch / name) for name in places}}
    settings = scratch / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    no_news = json.dumps({"fetchNews": "false", "checkForUpdates": False})
    (settings / "notification.jupyterlab-settings").write_text(no_news, encoding="utf-8")
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with (scratch / "server.log").open("w", encoding="utf-8") as log:
        arguments = [*program, *options]
        server = subprocess.Popen(arguments, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        details = _wait_for(server, scratch)
        yield details["url"], details["token"]
    finally:
        server.terminate()
        server.wait(60)


def _wait_for(server, scratch):
    for _ in range(600):
        time.sleep(0.2)
        log = (scratch / "server.log").read_text(encoding="utf-8", errors="replace")
        if "is running at" in log:
            time.sleep(0.5)
            [details] = (scratch / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")
            return json.loads(details.read_text(encoding="utf-8"))
        if server.poll() is not None:
            break
    raise RuntimeError(f"JupyterLab did not start:\n{log}")
