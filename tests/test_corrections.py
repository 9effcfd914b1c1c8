import json

from helpers import marked


def test_a_correction_survives_a_reinstall_and_reaches_the_command_line(client, ordvis, tmp_path):
    (tmp_path / "fo.tsv").write_text("word\tpos\ttranslation\nketta\tnoun\tdog, puss\n")
    install = ("dictionary", "import", tmp_path / "fo.tsv", "--from", "fo", "--to", "en")
    ordvis(*install)
    fields = {"pair": "fo-en", "lemma": "ketta", "pos": "NOUN", "wrong": "dog", "replacement": "cat"}
    assert client.post("/ui/corrections", data=fields).status_code == 204
    assert ordvis("remove", "fo-en").exit_code == 0
    ordvis(*install)
    (answer,) = ordvis("rank", "--from", "fo", "--to", "en", input=json.dumps(marked("[ketta]"))).lines()
    assert {translation["text"] for translation in answer["translations"]} == {"cat", "puss"}
