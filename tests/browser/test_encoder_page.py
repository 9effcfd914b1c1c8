from playwright.sync_api import expect


def test_a_failed_installation_is_explained_in_place(stopped_server, new_page, tmp_path, monkeypatch):
    monkeypatch.setenv("ORDVIS_MIRROR", str(tmp_path))
    stopped_server.start()
    section = new_page(f"{stopped_server.url}languages").locator("#encoder")
    section.get_by_role("button", name="Add the encoder").click()
    expect(section.get_by_role("alert")).to_contain_text("has no “config.json”")
    expect(section.get_by_role("button", name="Add the encoder")).to_be_visible()
