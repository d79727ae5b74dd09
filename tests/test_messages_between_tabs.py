"""BroadcastChannel and SharedWorker, from one renderer to another."""

import pytest

from harness import Browsersim

each_model = pytest.mark.parametrize("model", ["per-tab", "shared"])

COUNTER = """let count = 0;
onconnect = ({ ports: [port] }) => { port.onmessage = () => port.postMessage(++count); };"""
ASK_ON_KEY = """const { port } = new SharedWorker('worker.js');
port.onmessage = ({ data }) => console.log(data);
onkeydown = () => port.postMessage(0);"""


@each_model
def test_a_broadcast_reaches_the_origins_tabs_and_workers(
    browsersim: Browsersim, model: str
) -> None:
    listen = """new BroadcastChannel('c').onmessage = async ({ data, origin }) => console.log(
      self.name || 'page', origin, data.self === data, data.map.get(1n).getTime(),
      data.bytes.join(), data.error instanceof RangeError, data.error.cause.name, data.file.name,
      await data.file.text());"""
    send = """const data = {
      map: new Map([[1n, new Date(5)]]), bytes: new Uint8Array([1, 2]),
      file: new File(['hi'], 'f'),
      error: new RangeError('r', { cause: new DOMException('', 'AbortError') }) };
    data.self = data;
    setTimeout(() => new BroadcastChannel('c').postMessage(data), 500);
    try { new BroadcastChannel('c').postMessage(document); } catch (e) { console.log(e.name); }"""
    browsersim.write(
        {
            "a.js": send,
            "b.js": listen + "new Worker('listen.js', { name: 'worker' })",
            "listen.js": listen,
            "other/c.js": listen,
        }
    )
    run = browsersim.run("a.js", "b.js", "other/c.js", "--set", f"process.model={model}")
    heard = "http://localhost true 5 1,2 true AbortError f hi"
    assert sorted(run.lines) == ["DataCloneError", f"page {heard}", f"worker {heard}"]


@each_model
def test_a_shared_worker_lives_while_any_of_its_pages_does(
    browsersim: Browsersim, model: str
) -> None:
    browsersim.write({"a.js": ASK_ON_KEY, "worker.js": COUNTER})
    steps = ["key a", "tab 2", "key a", "reload", "key a", "tab 1", "reload", "key a"]
    actions = "\n".join(f"{i + 1}s {step}" for i, step in enumerate(steps))
    run = browsersim.run("a.js", "a.js", "--set", f"process.model={model}", actions=actions)
    assert run.lines == ["1", "2", "3", "4"]
    assert browsersim.run("a.js", actions="1s key a\n2s reload\n3s key a").lines == ["1", "1"]


def test_a_shared_worker_dies_with_its_renderer_and_is_started_anew(browsersim: Browsersim) -> None:
    browsersim.write(
        {
            "a.js": ASK_ON_KEY,
            "b.js": f"setTimeout(() => {{ {ASK_ON_KEY} }}, 1)",
            "worker.js": COUNTER,
        }
    )
    actions = "2s key a\n3s kill renderer\n4s tab 2\n5s key a\n6s reload\n7s key a"
    assert browsersim.run("a.js", "b.js", actions=actions, status=3).lines == ["1", "1"]


@pytest.mark.parametrize("clock", ["real", "virtual"])
def test_a_port_can_be_passed_on_from_tab_to_tab(browsersim: Browsersim, clock: str) -> None:
    browsersim.write(
        {
            # It gives the port of the one who offers to the one who asks.
            "worker.js": """let offered, asker;
            onconnect = ({ source }) => { source.onmessage = ({ data, ports }) => {
              if (ports[0]) offered = data; else asker = source;
              if (offered && asker) asker.postMessage(offered, [offered.port, offered.buffer]);
            }; };""",
            "a.js": """const { port1, port2 } = new MessageChannel();
            const buffer = new Uint8Array([7]).buffer;
            port1.postMessage('sent before the transfer');
            port1.onmessage = ({ data }) => console.log(data);
            const { port } = new SharedWorker('worker.js');
            port.postMessage({ port: port2, buffer }, [port2, buffer]);
            port1.postMessage(`and after: ${buffer.byteLength}`);""",
            "b.js": """const { port } = new SharedWorker('worker.js');
            port.postMessage('ask');
            port.onmessage = ({ data: { port, buffer } }) => {
              port.onmessage = ({ data }) => port.postMessage(`${data} ${new Uint8Array(buffer)}`);
            };""",
        }
    )
    run = browsersim.run("a.js", "b.js", clock=clock)
    assert run.lines == ["sent before the transfer 7", "and after: 0 7"]


def test_a_shared_worker_that_cannot_be_loaded_fails_each_page(browsersim: Browsersim) -> None:
    browsersim.write({"a.js": "new SharedWorker('gone.js').onerror = (e) => console.log(e.type)"})
    assert browsersim.run("a.js", "a.js").lines == ["error", "error"]
