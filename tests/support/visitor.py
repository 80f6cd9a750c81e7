"""A visitor without a browser: it speaks Streamlit's websocket protocol."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from explorer.messages import Translator

SAY = Translator()
PATIENCE_SECONDS = 120
AFTER_THE_VIEW = "tab-after"
MARK = re.compile(rb"visitor\d+x")
"""What each visitor writes into its table, to know it from the others."""


class Visitor:
    """Each action waits for the page to end. `delays` has the wait until its view was drawn, and
    `totals` the wait for the scores that are filled in afterwards too."""

    def __init__(self, address: str, http: requests.Session, socket: ClientConnection) -> None:
        self.address, self.http, self.socket = address, http, socket
        self.session_id = ""
        self.widgets: dict[str, str] = {}
        self.cached: dict[str, ForwardMsg] = {}
        """As in a browser: the server sends a large element once, and then only its hash."""
        self.marks: set[str] = set()
        self.errors: list[str] = []
        self.delays: dict[str, float] = {}
        self.totals: dict[str, float] = {}
        self.drawn_at: float | None = None

    def act(self, action: str, widget: str = "", **value: Any) -> None:
        """Give a widget a value, named as a field of WidgetState. With no widget, load the page."""
        request = BackMsg()
        request.rerun_script.SetInParent()
        request.rerun_script.cached_message_hashes.extend(self.cached)
        if widget:
            state = WidgetState(id=self.widgets[widget], **value)
            request.rerun_script.widget_states.widgets.append(state)
        start, self.drawn_at = time.perf_counter(), None
        self._ask(request, _ends_run)
        end = time.perf_counter()
        self.delays[action], self.totals[action] = (self.drawn_at or end) - start, end - start

    def open_view(self, view: str) -> None:
        self.act(f"{view} view", "view", string_array_value={"data": [SAY(f"app.view_{view}")]})

    def set_method(self, method: str) -> None:
        self.act("method", "setting-method", string_value=SAY(f"sidebar.method_{method}"))

    def upload(self, name: str, content: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.session_id = self.session_id
        request.file_urls_request.file_names.append(name)
        answer = self._ask(request, lambda reply: reply.HasField("file_urls_response"))
        urls = answer.file_urls_response.file_urls[0]
        self.http.put(
            self.address + urls.upload_url,
            files={"file": (name, content)},
            headers={"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"] or ""},
            timeout=PATIENCE_SECONDS,
        ).raise_for_status()
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        self.act("upload", "upload", file_uploader_state_value={"uploaded_file_info": [file]})

    def _ask(self, request: BackMsg, is_answer: Callable[[ForwardMsg], bool]) -> ForwardMsg:
        self.socket.send(request.SerializeToString())
        while True:
            content = self.socket.recv(PATIENCE_SECONDS, decode=False)
            self.marks.update(mark.decode() for mark in MARK.findall(content))
            reply: ForwardMsg = ForwardMsg.FromString(content)
            if reply.metadata.cacheable:
                self.cached[reply.hash] = reply
            self._note(self.cached.get(reply.ref_hash, reply))
            if is_answer(reply):
                return reply

    def _note(self, reply: ForwardMsg) -> None:
        self.session_id = reply.new_session.initialize.session_id or self.session_id
        if kind := reply.delta.new_element.WhichOneof("type"):
            element = getattr(reply.delta.new_element, kind)
            if kind == "exception" or (kind == "alert" and element.format == Alert.ERROR):
                self.errors.append(element.body if kind == "alert" else str(element))
            elif identity := getattr(element, "id", ""):
                key = identity.split("-", 2)[-1]
                self.widgets[key.partition("--")[0]] = identity
                if key == AFTER_THE_VIEW:
                    self.drawn_at = self.drawn_at or time.perf_counter()


@contextmanager
def visiting(address: str) -> Iterator[Visitor]:
    stream = f"{address.replace('http', 'ws', 1)}/_stcore/stream"
    with requests.Session() as http:
        http.trust_env = False  # no proxy: the server is on this computer
        http.get(f"{address}/_stcore/health", timeout=PATIENCE_SECONDS).raise_for_status()
        cookies = "; ".join(f"{name}={value}" for name, value in http.cookies.items())
        with connect(
            stream,
            additional_headers={"Cookie": cookies},
            max_size=None,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        ) as socket:
            visitor = Visitor(address, http, socket)
            visitor.act("first page")
            yield visitor


def _ends_run(reply: ForwardMsg) -> bool:
    is_end = reply.HasField("script_finished")
    return is_end and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
