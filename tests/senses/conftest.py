import pytest

HINDI = """\
1\tवस्तु,चीज़\tकोई भी पदार्थ:"यह वस्तु भारी है ।"\tnoun
2\tलेखन_सामग्री\tलिखने का सामान:"दुकान में लेखन सामग्री मिलती है ।"\tnoun
3\tवनस्पति\tउगने वाला जीव:"जंगल में वनस्पति है ।"\tnoun
4\tकलम,क़लम,लेखनी\tस्याही से काग़ज़ पर लिखने का साधन:"मेरी कलम की स्याही सूख गई ।  /  कलम जेब में है ।"\tnoun
5\tकलम\tपौधा उगाने के लिए काटी टहनी:"माली गुलाब की कलम लगाता है ।"\tnoun
6\tकाग़ज़\tलिखने का पतला पत्र\tnoun
7\tगुलाब\tकाँटों वाला सुगंधित फूल का पौधा:"बाग़ में गुलाब खिले ।"\tnoun
8\tस्याही\tलिखने का रंगीन द्रव:"दवात में स्याही है ।"\tnoun
9\tपौधा\tछोटा पेड़:"गमले में पौधा है ।"\tnoun
10\tसंबंध,नाता\tपरिवार का रिश्ता:"भाई से संबंध अच्छा है ।"\tnoun
11\tसंबंध\tव्याकरण का एक कारक:"वाक्य में संबंध कारक है ।"\tnoun
12\tसोना\tपीली धातु जिससे गहना बनता है:"सोना महँगा है ।"\tnoun
13\tसोना\tनींद लेना:"बच्चा रात को बिस्तर पर सोता है ।"\tverb
14\tnull\tnull\tnull
15\tअधूरी पंक्ति
x\tशब्द\tअंक नहीं\tnoun
4\tदोहराव\tवही क्रमांक\tnoun
"""
KANNADA = """\
4\tಲೇಖನಿ,ಕಲಮು\tಶಾಯಿಯಿಂದ ಕಾಗದದ ಮೇಲೆ ಬರೆಯುವ ಸಾಧನ:"ಲೇಖನಿ ಜೇಬಿನಲ್ಲಿದೆ"\tnoun
5\tಕಲಮು\tಗಿಡ ಬೆಳೆಸಲು ಕತ್ತರಿಸಿದ ಕೊಂಬೆ:"ಗುಲಾಬಿ ಕಲಮು ನೆಟ್ಟರು"\tnoun
"""
# 10 and 11 form a cycle; 1, 12 and 13 are roots; 99 is in no language's file.
RELATIONS = {
    "hypernymy.noun": "2\t1\n3\t1\n4\t2\n5\t3\n6\t2\n10\t11\n11\t10\n8\t2,99\n9\tnull\n",
    "hyponymy.noun": "3\t7,9\n",
    "also_see.noun": "4\t8\n",
}
ENGLISH = {
    "data.noun": """\
  1 The licence's lines are indented.
00000100 03 n 01 entity 0 000 | that which exists
00000200 17 n 01 bank 1 001 @ 00000100 n 0000 | sloping land beside a river; "fish from the bank"
00000300 14 n 03 depository_financial_institution 0 bank 0 banking_company 0 000 | lends money
00000400 05 n 01 mouse 0 001 @ 00000100 n 0000 | a small rodent
00000500 06 n 01 mouse 0 001 @ 00000100 n 0000 | a device that moves a cursor
00000600 06 n 02 broken
""",
    "data.verb": "00000100 40 v 01 bank 0 000 01 + 08 00 | put money into an account\n",
    "data.adj": """\
00000100 00 a 01 big(a) 1 001 & 00000200 a 0000 | above average in size
00000200 00 s 01 huge 0 001 & 00000100 a 0000 | very big
""",
    "index.noun": "bank n 2 1 @ 2 2 00000300 00000200\nmouse n 2 1 @ 2 0 00000400 00000500\n",
    "noun.exc": "mice mouse\n",
    "cntlist.rev": "bank%1:14:00:: 1 7\nbank%1:17:01:: 2 5\n",
}


def _write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="session")
def iwn(tmp_path_factory):
    """A tiny wordnet in IndoWordNet's layout, with the faults that the real one has."""
    files = {"synsets/all.hindi": HINDI, "synsets/all.kannada": KANNADA}
    files |= {f"synset_relations/{name}": text for name, text in RELATIONS.items()}
    return _write(tmp_path_factory.mktemp("wordnets") / "iwn_data", files)


@pytest.fixture(scope="session")
def princeton(tmp_path_factory):
    return _write(tmp_path_factory.mktemp("wordnets") / "dict", ENGLISH)
