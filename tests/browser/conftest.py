import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, Visitor, launch
from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("store"), ROC_FETCH_PRIVATE="1", ROC_MAX_UPLOAD_MB="30") as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    """With no browser this fails: it is never skipped."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser profile of its own."""
    visitors = []

    def visit(url, **context):
        visitors.append(Visitor(browser.new_context(**{"viewport": DESKTOP} | context), url))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    for visitor in visitors:
        assert_well_behaved(visitor)


def assert_well_behaved(visitor):
    """No page may log an error or call another host."""
    assert visitor.errors == []
    assert [url for url in visitor.requests if not url.startswith(("http://127.0.0.1:", "blob:"))] == []


@pytest.fixture(scope="session")
def regular(browser, server):
    """One tab serves many tests: it opens the page three times as fast once it has compiled the scripts."""
    return Visitor(browser.new_context(viewport=DESKTOP), server.url)


@pytest.fixture
def user(regular, server):
    regular.page.unroute_all(behavior="ignoreErrors")
    regular.page.context.clear_cookies()
    regular.page.set_viewport_size(DESKTOP)
    # With no GPU, the moving progress bar takes a fifth of the work. The pages of `visit` still have it.
    regular.page.emulate_media(color_scheme="light", reduced_motion="reduce")
    regular.errors.clear()
    regular.requests.clear()
    regular.open(server.url)
    yield regular
    assert_well_behaved(regular)
