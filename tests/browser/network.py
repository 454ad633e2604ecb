"""A slow or broken network, under a test's control."""

ANSWERS = "**/answer/*"


class Delay:
    """Holds back one channel's questions, or the requests to one route, until they are released or broken."""

    def __init__(self, user, *, channel=None, route=None):
        self.user, self.channel, self.held, self.is_on = user, channel, [], True
        user.page.route(f"**/{route}" if route else ANSWERS, self._meet)

    def _meet(self, route):
        _, _, channel = route.request.url.partition("/answer/")
        is_ours = channel == (self.channel or "")
        if self.is_on and is_ours:
            self.held.append(route)
        else:
            route.fallback()

    def release(self):
        for route in self._taken():
            route.continue_()

    def fail(self):
        for route in self._taken():
            route.fulfill(status=500)

    def _taken(self):
        self.user.waits_until(lambda: self.held)
        self.is_on = False
        return self.held
