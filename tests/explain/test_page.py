import pytest

from tests.explain.test_report import VERSE

pytestmark = pytest.mark.browser


def visit(page, desk, source, *arguments):
    result = desk.explain(source, *arguments, "--html", "page.html")
    assert "The report is in page.html" in result.report
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (desk.folder / "page.html").as_uri())
    assert requests == [address]


def box(page, name):
    return page.get_by_role("group", name=name, exact=True)


def test_word_count_is_the_textbooks_diagram(page, desk):
    page.set_viewport_size({"width": 1440, "height": 900})
    visit(page, desk, "run(combiner=Sum)", "-D", "mapreduce.job.reduces=2")
    names = [f"{stage}, map 0" for stage in ("Split", "Read", "Map", "Partition", "Sort", "Combine")]
    names += [f"{stage}, reducer 1" for stage in ("Shuffle", "Reduce", "Output")]
    lefts = [box(page, name).bounding_box()["x"] for name in names]
    assert lefts == sorted(set(lefts))
    assert "Hello [1, 1]" in box(page, "Shuffle, reducer 1").inner_text()
    wires, frame = page.locator(".wires path"), page.locator(".wires svg").bounding_box()
    start, place = (
        wires.first.evaluate("path => path.getPointAtLength(0).y"),
        box(page, "Combine, map 0").bounding_box(),
    )
    assert frame["y"] + frame["height"] * start / 100 == pytest.approx(place["y"] + place["height"] / 2, abs=2)


def test_it_fits_every_width_in_light_and_dark_and_records_stay_text(page, desk):
    desk.set_input("<img/src=x/onerror=alert(1)> </style><b> hunter22 " + "long" * 100)
    visit(page, desk, "run(combiner=Sum)", "-D", "name=<script>alert(2)</script>", "-D", "db.password=hunter22")
    assert page.locator("main img, main script").count() == 0 and "hunter22" not in page.content()
    assert "<img/src=x/onerror=alert(1)>" in box(page, "Map, map 0").inner_text()
    for width in (360, 800, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    colours = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def lit(page):
    """By stage, the text of the rows that are lit and can be seen."""
    describe = "rows => rows.map(row => [row.closest('.box').dataset.stage, row.textContent])"
    rows = page.locator(".lit:visible").evaluate_all(describe)
    return {stage: [text for its, text in rows if its == stage] for stage, _ in rows}


@pytest.mark.parametrize("rows", [[], ["--rows", "2"]], ids=["whole", "folded"])
def test_a_record_or_a_key_is_lit_from_input_line_to_output_line(page, desk, rows):
    desk.set_input(VERSE, "the end of the fire\n")
    visit(page, desk, "run(combiner=Sum)", "-D", "mapreduce.job.reduces=2", *rows)
    assert box(page, "Map, map 0").locator("li:visible").count() == (2 if rows else len(VERSE.split()))
    if rows:
        box(page, "Map, map 0").get_by_role("checkbox").press("Space")
    fire = box(page, "Map, map 0").locator("li", has_text="fire").last
    fire.press("Enter")
    thread = lit(page)
    assert [line.split()[1] for line in thread.pop("Read")] == ["on"] and thread.pop("Split")[0] == "input/0"
    assert thread == {
        **dict.fromkeys(("Map", "Partition", "Sort"), ["fire 1"]),
        "Combine": ["fire [1, 1]", "fire 2"],
        "Shuffle": ["fire [2, 1]"],
        "Reduce": ["fire 3"],
        "Output": ["fire\t3"],
    }
    fire.locator(".key").click()
    by_key = lit(page)
    assert (len(by_key["Read"]), by_key["Map"]) == (3, ["fire 1"] * 3)
    page.locator(".output .lit").click()
    assert lit(page) == by_key
    page.keyboard.press("Escape")
    assert lit(page) == {}


def test_a_streaming_jobs_records_are_followed_by_their_text(page, desk):
    desk.set_input("Red fish\nblue fish\n")
    mapper = "awk '{ for (i = 1; i <= NF; i++) print tolower($i) }'"
    job = ["-input", "input", "-output", "out", "-mapper", mapper, "-reducer", "uniq -c"]
    desk.command("streaming", *job, "--html", "page.html")
    page.goto((desk.folder / "page.html").as_uri())
    box(page, "Read, map 0").get_by_text("Red fish").click()
    assert lit(page)["Map"] == ['red ""', 'fish ""']
    assert [line.split() for line in lit(page)["Output"]] == [["2", "fish"], ["1", "red"]]
    assert page.get_by_title(mapper).is_visible()


def test_a_finding_and_a_failure_come_before_the_diagram(page, desk):
    visit(page, desk, desk.set_mean_job() + "run(target='second', mapper=Numbers, value=Text)")
    first, second = (article.inner_text() for article in page.locator("article").all())
    assert first.index("(k, 5.0)") < first.index("input/0")
    assert second.index("The job failed") < second.index("Split")
