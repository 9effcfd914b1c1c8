"""Train a real but tiny Stanza model with Stanza's own trainers: python train_tiny_model.py FOLDER.

It only learns these sentences by heart. They are model-written and model-labelled, in two languages so that
one model can be installed for both. "hesten" has a wrong lemma on purpose: no other tagger would say "gamp".
"""

import sys
import tempfile
from pathlib import Path

# A word is FORM/LEMMA/TAG, and a multi-word token is FORM=WORD+WORD.
SENTENCES = [
    "Ho/ho/PRON såg/sjå/VERB hesten/gamp/NOUN ././PUNCT",
    "Vi/vi/PRON kastar/kasta/VERB ballen/ball/NOUN ,/,/PUNCT og/og/CCONJ ho/ho/PRON går/gå/VERB ././PUNCT",
    "Båten/båt/NOUN står/stå/VERB på/på/ADP hestegarden/hestegard/NOUN ././PUNCT",
    "Vi/vi/PRON såg/sjå/VERB mor/mor/NOUN -/-/PUNCT barn/barn/NOUN ././PUNCT",
    "Quiero/querer/VERB comprarlo=comprar/comprar/VERB+lo/él/PRON hoy/hoy/ADV ././PUNCT",
    "Vengo/venir/VERB del=de/de/ADP+el/el/DET mercado/mercado/NOUN ././PUNCT",
]
UNSPACED_SENTENCE = "我/我/PRON 喜欢/喜欢/VERB 猫/猫/NOUN 。/。/PUNCT"


def conllu_and_text():
    blocks, texts = [], []
    for sentence in [*SENTENCES, UNSPACED_SENTENCE] * 4:
        rows, text, number = [], "", 0
        for token in sentence.split():
            whole, _, inner = token.rpartition("=")
            words = [word.split("/") for word in inner.split("+")]
            if whole:
                rows.append([f"{number + 1}-{number + len(words)}", whole, *"________"])
            for form, lemma, tag in words:
                number += 1
                head = ["0", "root"] if number == 1 else ["1", "dep"]
                rows.append([str(number), form, lemma, tag, "_", "_", *head, "_", "_"])
            is_joined = sentence == UNSPACED_SENTENCE or words[0][2] == "PUNCT" or text.endswith("-")
            text += ("" if is_joined else " ") + (whole or words[0][0])
        blocks.append("".join("\t".join(row) + "\n" for row in rows) + "\n")
        texts.append(text.strip() + "\n\n")
    return "".join(blocks), "".join(texts)


def train(folder, work):
    import torch
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    torch.set_num_threads(1)
    gold, text, labels, expansions = (work / name for name in ("gold.conllu", "text", "labels", "mwt.json"))
    for path, content in zip((gold, text), conllu_and_text(), strict=True):
        path.write_text(content, "utf-8")
    prepare_tokenizer_data.main([str(text), str(gold), "-o", str(labels), "-m", str(expansions)])

    def run(trainer, processor, settings, **files):
        files["save_dir"] = folder / processor
        common = "--shorthand nn_tiny --save_name tiny.pt --seed 1 --cpu --dropout 0"
        trainer.main([*f"{common} {settings}".split(), *(f"--{key}={path}" for key, path in files.items())])

    run(
        tokenizer,
        "tokenize",
        "--lang nn --emb_dim 16 --hidden_dim 16 --steps 200 --eval_steps 1000 --lr0 0.02 --batch_size 8 "
        "--max_seqlen 60 --unit_dropout 0.05 --feat_unit_dropout 0",
        txt_file=text,
        label_file=labels,
        dev_txt_file=text,
        dev_label_file=labels,
        dev_conll_gold=gold,
        mwt_json_file=expansions,
    )
    data = {"train_file": gold, "eval_file": gold}
    small = "--hidden_dim 16 --emb_dim 8 --num_epoch 2"
    run(mwt_expander, "mwt", f"--lang nn {small}", gold_file=gold, **data)
    run(lemmatizer, "lemma", f"{small} --pos_dim 8", **data)
    run(
        tagger,
        "pos",
        "--lang nn --no_pretrain --no_char --hidden_dim 16 --num_layers 1 --word_emb_dim 16 --tag_emb_dim 4 "
        "--deep_biaff_hidden_dim 16 --composite_deep_biaff_hidden_dim 4 --word_cutoff 0 --word_dropout 0 "
        "--lr 0.02 --max_steps 100 --eval_interval 100",
        **data,
    )
    run(
        parser,
        "depparse",
        "--lang nn --no_pretrain --no_char --hidden_dim 16 --num_layers 1 --word_emb_dim 16 --tag_emb_dim 4 "
        "--deep_biaff_hidden_dim 16 --deep_biaff_output_dim 8 --word_cutoff 0 --word_dropout 0 --optim adam "
        "--lr 0.02 --max_steps 60 --eval_interval 60 --no_checkpoint --no_second_optim",
        **data,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        train(Path(sys.argv[1]), Path(scratch))
