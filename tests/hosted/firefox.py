"""What a person does on the page, in an ordinary Firefox driven by Selenium."""

import os
from contextlib import contextmanager

from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By

from tests.browser.settling import SETTLE, WATCH_TIMERS
from tests.browser.visitor import DESKTOP, MARKER_TO_CURVE
from tests.hosted.programs import find
from tests.servers import wait_until

# WebDriver already turns off updates and telemetry. With no names looked up, nothing else can call out either.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}

NEXT_FRAME = "return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@contextmanager
def firefox(folder):
    """With a new profile. Downloads go to the folder."""
    options = FirefoxOptions()
    options.binary_location = find("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in (OFFLINE | {"browser.download.folderList": 2, "browser.download.dir": str(folder)}).items():
        options.set_preference(name, value)
    # Without this a released Firefox ignores `services.settings.server`.
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with Firefox(options, FirefoxService(find("geckodriver"), env=environment)) as driver:
        yield FirefoxVisitor(driver, folder)


class FirefoxVisitor:
    def __init__(self, driver, downloads):
        self.driver, self.downloads, self.errors = driver, downloads, []
        driver.implicitly_wait(20)
        driver.browsing_context.set_viewport(driver.current_window_handle, DESKTOP)
        driver.set_script_timeout(130)
        driver.script.pin(f"() => {WATCH_TIMERS}")
        driver.script.add_console_message_handler(self._hear)
        driver.script.add_javascript_error_handler(self._hear)  # And what the content security policy blocks.

    def _hear(self, entry):
        if entry.level == "error":
            self.errors.append(entry.text)

    def __getitem__(self, id):
        return self.driver.find_element(By.ID, id)

    def select_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def open(self, url):
        self.driver.get(url)
        wait_until(lambda: self["auc"].text)
        self.settle()

    def settle(self):
        self.driver.execute_script(f"return ({SETTLE})()")

    def reads(self, id, text):
        wait_until(lambda: text in self[id].text)

    def click(self, id):
        wait_until(lambda: self[id].is_displayed() and self[id].is_enabled())
        self[id].click()
        self.settle()

    def press(self, name):
        self.driver.find_element(By.XPATH, f"//button[.='{name}']").click()
        self.settle()

    def escape(self):
        ActionChains(self.driver).send_keys(Keys.ESCAPE).perform()
        self.settle()

    def upload(self, path):
        self["upload"].send_keys(str(path))
        self.reads("dataset", path.name)
        self.settle()

    def pick(self, id, text):
        self.click(id)
        self.select_all(".dash-dropdown-content input[type=search]")[0].send_keys(text)
        self.settle()
        option = f"//*[contains(@class, 'dash-dropdown-content')]//*[text()='{text}']"
        self.driver.find_element(By.XPATH, option).click()
        self.escape()

    def drag(self, *shares):
        """Yields at each place on the slider, with the button still down."""
        slider = self["cutoff-slider"]
        for index, share in enumerate(shares):
            from_centre = round((share - 0.5) * slider.size["width"])
            mouse = ActionChains(self.driver).move_to_element_with_offset(slider, from_centre, 0)
            if index == 0:
                mouse.click_and_hold()
            mouse.perform()
            self.driver.execute_script(NEXT_FRAME)
            yield self["cutoff"].get_property("value")
        ActionChains(self.driver).release().perform()
        self.settle()

    def counts(self):
        return tuple(int(self[cell].text.replace(",", "")) for cell in ("tp", "fp", "tn", "fn"))

    def marker_distance(self):
        return self.driver.execute_script(f"return ({MARKER_TO_CURVE})()")

    def scrolls_sideways(self):
        return self.driver.execute_script("return window.scrollMaxX > 0")

    def download(self, id, name):
        """Firefox holds the name with an empty file, and moves the whole one there."""
        self.click(id)
        path = self.downloads / name
        return wait_until(lambda: path.exists() and path.read_bytes())
