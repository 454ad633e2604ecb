import re

from roc_core.ui.app import create_app


def test_the_manual_shows_its_pictures_and_its_links_reach_their_headings():
    browser = create_app().server.test_client()
    guide = browser.get("/manual/guide.md").text
    pictures = re.findall(r'<img src="(.*?)"', guide)
    links = re.findall(r'href="([\w.-]*)#(.*?)"', guide)
    assert pictures and links
    for picture in pictures:
        with browser.get(f"/manual/{picture}") as response:
            assert response.mimetype == "image/png" and response.data.startswith(b"\x89PNG")
    for page, heading in links:
        assert f'id="{heading}"' in browser.get(f"/manual/{page or 'guide.md'}").text
    assert browser.get("/manual/pictures/none.png").status_code == 404
