import base64
import itertools
import re
import select
import socket
import socketserver
import threading

import pytest

from tests.history.story import Story, crowd, word_count

pytestmark = pytest.mark.browser

# The least contrast between any visible text and the nearest painted background behind it.
LEAST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (value) => (value /= 255) <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, w, i) => sum + w * linear(channels(colour)[i]), 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? behind(node.parentElement) : colour;
  };
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  return Math.min(...[...document.body.querySelectorAll("*")].filter((node) => hasText(node) && node.checkVisibility())
    .map((node) => light(getComputedStyle(node).color) / light(behind(node)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


# How much red each pixel has along the middle of a picture.
REDS_ACROSS = """async (png) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return [...canvas.getImageData(0, image.height >> 1, image.width, 1).data].filter((_, place) => place % 4 === 0);
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_are_legible_fit_a_phone_and_load_nothing_else(page, server, scheme):
    story = word_count("a_long_name_" * 20)
    page.emulate_media(color_scheme=scheme)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    addresses = [server.url + path for path in ("", story.id, f"{story.id}/m_000000_0")]
    for address in addresses:
        for width in (1200, 360):
            page.set_viewport_size({"width": width, "height": 700})
            page.goto(address)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(LEAST_CONTRAST) >= 4.5
    assert set(requested) == set(addresses)
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == (scheme == "dark")


def follow(page, text):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent").startswith(text):
            with page.expect_navigation():
                return page.keyboard.press("Enter")
    pytest.fail(f"the keyboard never reached {text!r}")


def test_the_keyboard_alone_reaches_a_traceback(page, server):
    word_count()
    page.goto(server.url)
    for link in ("word count", "Failed 1", "Map 0"):
        follow(page, link)
    assert "ValueError: not a year" in page.inner_text("#traceback")


def test_a_running_jobs_page_follows_it_and_keeps_the_readers_place(page, server):
    story = Story()
    story.start("m_000000_0")
    page.goto(server.url + story.id)
    page.click("#about-settings")
    story.succeed("m_000000_0")
    story.finish()
    page.wait_for_selector("h1 + .succeeded")
    assert page.evaluate("[document.activeElement.id, document.getElementById('settings').open]") == [
        "about-settings",
        True,
    ]


def test_ten_thousand_tasks_make_a_small_page_that_still_reaches_each(page, server):
    page.goto(server.url + crowd().id)
    assert page.evaluate("document.querySelectorAll('*').length") < 4000
    page.click(".pages >> text=Last")
    assert page.inner_text("#tasks tbody th") == "Reduce 999"
    page.click(".lane .failed")
    assert page.inner_text("h1") == "Map 4321"


@pytest.mark.parametrize("on_list", [False, True])
def test_updates_go_on_while_text_is_selected_and_keep_the_selection(page, server, on_list):
    story = Story()
    story.start("m_000000_0")
    page.goto(server.url + ("" if on_list else story.id))
    page.fill("[name=find]", "half typed")
    page.get_by_text(story.id).dblclick()
    Story("newer", start=1.8e9)
    story.fail("m_000000_0")
    story.finish("KILLED", "the job was killed")
    page.wait_for_selector(".badge.killed")
    assert page.evaluate("getSelection().toString()").strip() == story.id
    assert page.input_value("[name=find]") == "half typed"


def test_an_updated_page_is_the_page_that_a_reload_gives(page, server):
    story = Story(files={"a": 1, "b": 1}, reduces=2)
    story.start("m_000001_0")
    page.goto(server.url + story.id)
    story.fail("m_000001_0")
    for attempt in ("m_000000_0", "m_000001_1", "r_000000_0", "r_000001_0"):
        story.run(attempt, MAP_INPUT_RECORDS=3, Blank=1)
    story.finish()
    page.wait_for_selector("h1 + .succeeded")
    updated = page.inner_html("main")
    page.reload()
    assert page.inner_html("main") == updated


def test_a_killed_job_has_no_part_files_and_keeps_its_overloaded_reducer(page, server):
    story = Story(reduces=3, settings={"mapreduce.job.partitioner.class": "app.ByLetter"})
    story.run("m_000000_0", MAP_OUTPUT_RECORDS=3000, MAP_OUTPUT_MATERIALIZED_BYTES=30_000)
    story.start("r_000000_0")
    story.progress("r_000000_0", 0.1, REDUCE_SHUFFLE_BYTES=27_000, REDUCE_INPUT_RECORDS=40, REDUCE_INPUT_GROUPS=40)
    for attempt in ("r_000001_0", "r_000002_0"):
        counts = dict.fromkeys(("REDUCE_INPUT_RECORDS", "REDUCE_INPUT_GROUPS", "REDUCE_OUTPUT_RECORDS"), 150)
        story.run(attempt, "worker 2", REDUCE_SHUFFLE_BYTES=1500, **counts)
    page.goto(server.url + story.id)
    for state in ("running", "killed"):
        page.wait_for_selector(f"h1 + .{state}")
        assert re.search("Reducer 0 is skewed.* 90% .*the partitioner, ByLetter,", page.inner_text(".finding"))
        assert re.search(f"Reduce 0\\s+40 keys so far, {state}\\s+40 so far\\s+26.4 KB", page.inner_text("#partitions"))
        assert page.inner_text("#flow tr:last-child td").strip() == "0"
        if state == "running":
            story.finish("KILLED")


def test_busy_workers_look_busy_on_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(server.url + crowd(maps=500, reduces=0, workers=2).id)
    reds = page.evaluate(REDS_ACROSS, base64.b64encode(page.locator(".lane").first.screenshot()).decode())
    assert sum(red < 100 for red in reds) > 0.95 * len(reds)


def test_one_error_names_each_input_that_met_it_and_links_every_try(page, server):
    story = Story(files={"a.txt": 9, "copy.txt": 9})
    for number, (task, name) in itertools.product(range(4), enumerate(("a.txt", "copy.txt"))):
        story.start(attempt := f"m_{task:06d}_{number}")
        story.fail(attempt, f"map task {task} failed at {name}, byte 4: not a year")
    page.goto(server.url + story.finish("FAILED").id)
    assert page.locator("#errors details").count() == 1
    assert ["a.txt" in page.inner_text("#errors"), "copy.txt" in page.inner_text("#errors")] == [True, True]
    assert page.locator("#errors a").count() == 8


def test_jobs_are_found_by_name_and_state_and_sorted_by_time(page, server):
    word_count("Count words")
    Story("count cars").finish("FAILED")
    Story("sort").finish()
    names = page.locator("#jobs tbody a")
    page.goto(server.url)
    page.fill("[name=find]", "count")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for link, expected in [
        ("Time", ["Count words", "count cars"]),
        ("Time", ["count cars", "Count words"]),
        ("Failed 1", ["count cars"]),
    ]:
        with page.expect_navigation():
            page.get_by_role("link", name=link).click()
        assert names.all_inner_texts() == expected


def test_tasks_are_found_by_number_input_and_id_and_show_their_input_on_a_phone(page, server):
    story = crowd(maps=500, reduces=2)
    page.set_viewport_size({"width": 360, "height": 700})
    attempt = f"attempt{story.id[3:]}_m_000417_0"
    for words in ("417", "417.txt", "map 417", attempt):
        page.goto(server.url + story.id)
        page.fill("[name=find]", words)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert page.locator("#tasks tbody th").all_inner_texts() == ["Map 417\n417.txt bytes 0–999"]
    for path in (attempt, f"{story.id}/{attempt}", f"{story.id}/task{story.id[3:]}_m_000417"):
        page.goto(server.url + path)
        assert page.inner_text("h1") == "Map 417"


def test_a_failed_attempts_log_opens_at_its_end_in_plain_fixed_width_text(page, server):
    story = Story()
    story.start("m_000000_0")
    story.print("m_000000_0", b"line\n" * 500 + b"\x1b[1;31mthe clue\x1b[0m\n", "stderr")
    story.fail("m_000000_0", "the mapper exited. Its stderr:\n\x1b[35m  File\x1b[0m\n    ^^^", "")
    story.finish("FAILED")
    page.goto(f"{server.url}{story.id}/m_000000_0")
    assert page.inner_text("#stderr").endswith("line\nthe clue") and page.inner_text("#traceback") == "  File\n    ^^^"
    assert page.eval_on_selector("#stderr", "log => log.scrollHeight - log.clientHeight - log.scrollTop") < 2
    assert "monospace" in page.eval_on_selector("#traceback", "box => getComputedStyle(box).fontFamily")


def test_a_long_name_is_cut_as_text_and_leaves_the_state_in_sight(page, server):
    story = Story("'&<W" * 2000).finish()
    page.set_viewport_size({"width": 360, "height": 640})
    for path, name in (("", "#jobs tbody a"), (story.id, "h1")):
        page.goto(server.url + path)
        assert re.fullmatch("['&<W]+…", page.inner_text(name))
        badge = page.locator(".badge").first.bounding_box()
        assert badge["x"] + badge["width"] <= 360 and badge["y"] + badge["height"] <= 640


def test_the_pages_work_through_a_forwarded_port_of_another_number(page, server):
    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(server.server_address) as onward:
                other = {self.request: onward, onward: self.request}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[ready].sendall(data)

    story = Story()
    story.start("m_000000_0")
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward) as tunnel:
        tunnel.daemon_threads = True
        threading.Thread(target=tunnel.serve_forever, args=(0.01,), daemon=True).start()
        home = f"http://localhost:{tunnel.server_address[1]}/{server.token}"
        page.goto(home)
        page.click("text=word count")
        story.finish("KILLED")
        page.wait_for_selector("h1 + .killed")
        page.goto(f"{home}/attempt{story.id[3:]}_m_000000_0")
        assert page.url == f"{home}/{story.id}/m_000000_0"
        tunnel.shutdown()
