"""A scripted server on loopback that speaks the Messages and Message Batches protocols."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"input_tokens": 1000, "cache_creation_input_tokens": 2000, "cache_read_input_tokens": 10_000}
THINKING = {"type": "thinking", "thinking": "Let me see.", "signature": "c2lnbmVk"}
ERRORS = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error", 529: "overloaded_error"}


def says(text, stop="end_turn", output_tokens=500):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": [THINKING, {"type": "text", "text": text}] if text else [],
        "stop_reason": stop,
        "usage": {**USAGE, "output_tokens": output_tokens},
    }


def fails(status, message="no"):
    return {"type": "error", "status": status, "error": {"type": ERRORS[status], "message": message}}


def breaks(how):
    """A stream that ends early: `cut` drops the connection, `closed` ends it politely, `overloaded` says why."""
    return {**says("half an ans"), "breaks": how}


class MessagesServer(ThreadingHTTPServer):
    """`script` is a list of answers, or a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = []
        self.requests = []
        self.batches = []
        self.batches_end = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, request):
        self.requests.append(request)
        return self.script(request) if callable(self.script) else self.script.pop(0)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path.startswith("/v1/messages/batches"):
            answers = [(each["custom_id"], self.server.answer(each["params"])) for each in request["requests"]]
            self.server.batches.append(answers)
            return self._batch(len(self.server.batches) - 1)
        answer = self.server.answer(request)
        if answer["type"] == "error":
            return self._send(answer["status"], "application/json", json.dumps(answer))
        events = list(_events(answer))
        if how := answer.get("breaks"):
            events = events[:-3] + [fails(529)] * (how == "overloaded")
        body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
        return self._send(200, "text/event-stream", body, missing=100 * (how == "cut"))

    def do_GET(self):
        number, *rest = self.path.split("/")[4:]
        if not rest:
            return self._batch(int(number))
        lines = [{"custom_id": name, "result": _result(answer)} for name, answer in self.server.batches[int(number)]]
        return self._send(200, "application/binary", "\n".join(map(json.dumps, reversed(lines))))

    def _batch(self, number):
        batch = {
            "id": str(number),
            "type": "message_batch",
            "processing_status": "ended" if self.server.batches_end else "in_progress",
            "results_url": f"{self.server.url}/v1/messages/batches/{number}/results",
        }
        self._send(200, "application/json", json.dumps(batch))

    def _send(self, status, kind, body, missing=0):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body.encode()) + missing))
        self.send_header("retry-after", "0")
        self.end_headers()
        self.wfile.write(body.encode())


def _result(answer):
    if answer["type"] == "message":
        return {"type": "succeeded", "message": answer}
    return {"type": "errored", "error": answer} if answer["type"] == "error" else answer


def _events(message):
    usage = message["usage"]
    start = {**message, "content": [], "stop_reason": None, "usage": {**usage, "output_tokens": 1}}
    yield {"type": "message_start", "message": start}
    for index, block in enumerate(message["content"]):
        fields = [name for name in block if name != "type"]
        yield {"type": "content_block_start", "index": index, "content_block": block | dict.fromkeys(fields, "")}
        for name in fields:
            yield {"type": "content_block_delta", "index": index, "delta": {"type": f"{name}_delta", name: block[name]}}
        yield {"type": "content_block_stop", "index": index}
    delta = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": delta, "usage": {"output_tokens": usage["output_tokens"]}}
    yield {"type": "message_stop"}
