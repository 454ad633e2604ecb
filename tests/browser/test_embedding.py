from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.screens import CHARTS_FIT
from tests.servers import Server, serving_files, wait_until

# Any use of these is recorded, and storage is refused as it is to a third party.
WATCH = """
  window.touched = [];
  Object.defineProperty(window, "localStorage", { get() { touched.push("storage"); throw new Error("refused"); } });
  history.replaceState = history.pushState = () => touched.push("history");
"""
DROP_AND_PASTE = """() => {
  const data = new DataTransfer();
  data.items.add(new File(["y,s\\n0,1\\n1,2\\n"], "table.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true, cancelable: true }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data, bubbles: true, cancelable: true }));
}"""
OVERFLOW = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"


def showing(code):
    return lambda handler: handler.reply(200, f'<body style="margin:0">{code}'.encode(), Content_Type="text/html")


def test_a_link_is_embedded_only_where_it_is_allowed(visit, browser, tmp_path):
    pages = {}
    with (
        serving_files(pages) as (course, _),
        serving_files(pages) as (stranger, _),
        Server(tmp_path, ROC_EMBED_FROM=course, ROC_PATH_PREFIX="/roc") as server,
        browser.new_context(viewport={"width": 900, "height": 700}) as profile,
    ):
        maker = visit(server.url + "roc/", permissions=["clipboard-read"], timezone_id="Asia/Kathmandu")
        maker.tab("data")
        maker["share"].click()
        maker["share-create"].click()
        maker["embed-copy"].click()
        code, link = maker.page.evaluate("navigator.clipboard.readText()"), maker["share-link"].input_value()
        maker.click("Close")
        maker["share"].click()
        expect(maker["embed-code"]).to_be_hidden()
        made = maker["share-list"].locator("time")
        in_kathmandu = datetime.fromisoformat(made.get_attribute("datetime")) + timedelta(hours=5, minutes=45)
        expect(made).to_contain_text(f"{in_kathmandu:%Y, %H:%M}")
        maker.click("Embed")
        expect(maker["embed-code"]).to_have_value(code)
        pages["/"] = showing(code.replace('" title', '#saved-view" title'))
        pages["/whole"] = showing(f'<iframe src="{link}"></iframe>')

        profile.add_init_script(WATCH)
        page, errors, posted = profile.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
        page.goto(course)
        frame = page.frame_locator("iframe")
        expect(frame.locator("#roc-chart-frame .dot")).to_be_attached()
        expect(frame.locator("#tp")).to_have_text("266")
        expect(frame.locator("#open-full")).to_have_attribute("href", link.removeprefix(server.url[:-1]))
        expect(frame.locator(".cells button, [role=tab], input[type=file], #notice:visible")).to_have_count(0)
        page.frames[1].evaluate(DROP_AND_PASTE)
        frame.locator("#goal").select_option(label="Highest accuracy")
        expect(frame.locator("#tp")).not_to_have_text("266")
        for width in (900, 320):
            page.set_viewport_size({"width": width, "height": 700})
            fits = f"() => innerWidth <= {width} && ({CHARTS_FIT})()"
            wait_until(lambda fits=fits: page.frames[1].evaluate(fits))
            before = frame.locator("#tp").inner_text()
            frame.locator("#cutoff-slider").click(position={"x": width / 10, "y": 10})
            expect(frame.locator("#tp")).not_to_have_text(before)
            assert frame.locator("#embed").evaluate(OVERFLOW) == [0, 0]
        assert (page.frames[1].evaluate("touched"), profile.cookies(), errors) == ([], [], [])
        assert {url.rpartition("/answer/")[0] for url in posted} == {link.replace("/s/", "/embed/")}

        for address in (stranger, f"{course}/whole"):
            with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
                page.goto(address)

        maker.page.on("dialog", lambda question: question.accept())
        maker.click("Delete")
        expect(maker["embed-code"]).to_be_hidden()
        page.goto(course)
        expect(frame.locator("#message")).to_contain_text("Its maker deleted it")
