"""Every secret here is made up. `§` stands for it in the forms."""

import json
import random
import re
import string

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from losswatch.read.masked_rows import mask_rows
from losswatch.read.masking import mask_option, mask_secrets
from losswatch.read.options import parse_options
from tests.ingested import Ingested
from tests.synthetic import Spec, generate

WEAK = "sunshine7"
RANDOM = [
    "Zq7vK2mXw9Lp4Rt8Yb3Nc6Hd",
    "5f0c3b9e71d24a68b0c7e3f19a4d82b6c5e07f31",
    "3f2b8c1e-9d47-4a60-b5e2-7c8f01d9a3b4",
    "k3x9qj7wz2mfp8hd4tcy6bn1gr",
    "qW7x/Lk2Pz9+Rv4Tn/8YcJ3mHd6BfXs1Ga5UeZo0",
    "xK9#mP2$vL5!nQ8z",
]
# Where even a password that looks like a word is found.
OPTIONS = """
hf_token: §
wandb: {api_key: §}
apiKey: §
AWS_SECRET_ACCESS_KEY: §
db-password: §
db_pw: §
password_prod: §
api_key_2: §
hftoken: §
credentials: {anything: §}
slack_webhook_url: https://example.org/§
api_keys: [§, other]
uploads: [{host: a, password: §}, other]
uploads: [{credentials: {anything: §}}, other]
env: [{name: DB_PASSWORD, value: §}, {name: HOME, value: /root}]
env: [{name: DB_PASSWORD, value: §}]
valid-script-args: [--token, §, --lang, de]
valid-script-args: [--api-key=§, de]
upload: [sshpass, -p, §, rsync, a, b]
upload: [curl, -u, "anna:§", example.org]
model_dir: s3://anna:§@bucket/run
model_dir: s3://anna:a/§/b@bucket/run
model_dir: s3://anna:/§@bucket/run
model_dir: s3://anna:123/§@bucket/run
path_src: https://anna.b:42/§@example.org/train.de
path_src: https://§@example.org/train.de
path_src: https://example.org/train.de?X-Amz-Signature=§&part=1
proxy: anna:§@proxy.example.org:3128
""".strip().splitlines()
TEXTS = r"""
score.sh --password § --lang de
HF_TOKEN=§ score.sh
export DB_PASSWORD=ab&§
export DB_PASSWORD="two words §"
PGPASSWORD=§ psql
setenv DB_PASSWORD §
aws configure set aws_secret_access_key §
curl -u anna:§ example.org
curl -uanna:§ example.org
curl --proxy-user anna:§ example.org
curl -H 'Authorization: Bearer §' example.org
curl -H "X-Api-Key: §" example.org
smbclient -U anna%§ //host/share
sshpass -p '§' rsync a b
mysql -u anna -p§ runs
docker login -u anna -p § registry.example.org
echo § | docker login -u anna --password-stdin
redis-cli -h cache -a § ping
zip -r -P § model.zip model
lftp -u anna,§ example.org
wandb login --relogin §
htpasswd -bc users anna §
mc alias set store https://minio:9000 admin §
sqlplus anna/§@orcl
ngrok config add-authtoken §
SSHPASS=§ sshpass -e ssh
GITHUB_PAT=§
Cookie: a=b; sessionid=§
Authorization: ApiKey §
Incorrect API key provided: §
https:\/\/anna:§@host\/x
machine example.org login anna password §
Command '['upload', '--api-key', '§']' returned non-zero exit status 1.
Command '['curl', '-u', 'anna:§', 'example.org']' returned non-zero exit status 7.
Command '['sshpass', '-p', '§', 'scp']' died
postgresql://anna:p@§@db.example.org/runs
postgresql://anna:a@b/§@db.example.org/runs
redis://:§@cache:6379/0
smtp://anna@example.org:§@mail.example.org
jdbc:mysql://db/runs?user=anna&password=§&ssl=true
Server=db;Uid=anna;Pwd=§;
anna:§@tcp(db:3306)/runs
https://hooks.slack.com/services/§
Max retries exceeded with url: /bot123456789:§/sendMessage
bad options {'api_key': b'§'}
bad options {\"api_key\": \"§\"}
bad options [('password', '§')]
bad options [{'name': 'API_KEY', 'value': '§'}]
Namespace(wandb_key='§', seed=1)
os.environ['HF_TOKEN'] = '§'
requests.get(url, auth=('anna', '§'))
<password>§</password>
password  =  §
password => §
The password is §
wrong password '§' for anna
The given API key § is invalid
create user anna identified by '§'
-----BEGIN RSA PRIVATE KEY----- §
""".strip().splitlines()
# Where only its look gives a secret away.
UNMARKED = """
§
upload § now
KeyError: '§'
notify(§, 3)
--frobnicate=§
x:§.
HOME=/home/anna:§
hooks.example.de/§
Max retries exceeded with url: /v2/send/§ (Caused by X)
https://ping.example.org/§
https://example.org/data.txt?t=§
POST /hooks/§ failed
""".strip().splitlines()
READABLE = """
/scratch/anna/mlruns/3/5f0c3b9e71d24a68b0c7e3f19a4d82b6/artifacts
/content/drive/.shortcut-targets-by-id/1Zq7vK2mXw9Lp4Rt8Yb3Nc6Hd/run
hub/models--facebook--nllb-200/snapshots/5f0c3b9e71d24a68b0c7e3f19a4d82b6c5e07f31
https://example.org/m/resolve/5f0c3b9e71d24a68b0c7e3f19a4d82b6c5e07f31/model.bin
s3://bucket/3f2b8c1e-9d47-4a60-b5e2-7c8f01d9a3b4/model
https://example.org/data/train.de?part=1
https://example.org:8443/data@2/train.de
http://minio:9000/data@2/train.de
git@example.org:anna/mt.git
image:1.2@sha256:5f0c3b9e71d24a68b0c7e3f19a4d82b6c5e07f31
wandb/run-20240101_120000-3kq9x2ab
models/hf_converted_checkpoint_large
task-specific-finetuning-of-the-model/sk-en
commit 5f0c3b9e71d24a68b0c7e3f19a4d82b6c5e07f31
v1.12.0 65bf82ff 2023-02-21 09:56:29 -0800
2.1.0a0+git7bcf7da
GPU-3f2b8c1e-9d47-4a60-b5e2-7c8f01d9a3b4
object at 0x7f85f3cf1b35
Qwen/Qwen2.5-72B-Instruct-GPTQ-Int4
M2M100ForConditionalGeneration
CUBLAS_STATUS_EXECUTION_FAILED when calling cublasSgemmStridedBatched
L6H8D512FF2048B4096
en-de_L6H8D512_lr3e4_bs4k_wu8k_fp16_v2
wmt14EnDe32kBPE
Recall@10
anna@LAPTOP-7
const Conv2DParams&
nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:2.3.1
12345678901234567890123456789
password authentication failed for user anna
mkdir -p runs/a && ssh -p 2222 host
python -u train.py --max-tokens 4096 --password-file /etc/pw
date -u +%Y-%m-%dT%H:%M
docker run -u 1000:1000 image
*** JOB 123 ON node1 CANCELLED AT 2024-03-01T09:00:00 ***
""".strip().splitlines()


def stored(option):
    return [value for _, _, value in parse_options(option)]


@pytest.mark.parametrize("form", OPTIONS + [f"note: {json.dumps(text, ensure_ascii=False)}" for text in TEXTS])
def test_an_option_keeps_no_password_but_shows_its_change(form):
    before, after = (stored(form.replace("§", secret)) for secret in (WEAK, "moonlight8"))
    assert WEAK not in repr(before)
    assert before != after
    assert all(mask_option(key, value) == value for _, key, value in parse_options(form.replace("§", WEAK)))


@pytest.mark.parametrize("form", TEXTS)
def test_text_keeps_nothing_of_a_password(form):
    assert mask_secrets(form.replace("§", WEAK)) == mask_secrets(form.replace("§", "moonlight8"))


@pytest.mark.parametrize("secret", RANDOM)
@pytest.mark.parametrize("form", UNMARKED)
def test_a_random_string_is_hidden_whatever_stands_before_it(form, secret):
    if "#" in secret and "/" in form:
        secret = secret.translate(str.maketrans("#$!", "B7c"))  # a URL cannot hold these
    text = form.replace("§", secret)
    for kept in (mask_secrets(text), mask_option("note", text)):
        assert not any(secret[start : start + 6] in kept for start in range(len(secret) - 5))


@pytest.mark.parametrize("alphabet", [string.ascii_letters + string.digits + extra for extra in ("", "+/", "-_")])
def test_nearly_every_generated_key_is_hidden(alphabet):
    keys = ["".join(random.Random(seed).choices(alphabet, k=32)) for seed in range(300)]
    assert sum(mask_secrets(f"sent {key}") == "sent ***" for key in keys) >= 294


@pytest.mark.parametrize("text", READABLE)
def test_paths_names_versions_and_numbers_stay(text):
    assert mask_secrets(text) == text
    assert mask_option("note", text) == text


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("bos_token", "BOS"),
        ("decoder_start_token", "<s>"),
        ("mask_token", "[MASK]"),
        ("batch_type", "tokens"),
        ("max_tokens", "4096"),
        ("single_pass", "true"),
        ("pin_memory", "true"),
        ("use_auth_token", "false"),
        ("sort_key", "length"),
        ("authors", "Anna"),
        ("api_key_env", "WANDB_API_KEY"),
        ("save_model", RANDOM[0]),
        ("data.corpus_1.path_src", RANDOM[1]),
        ("git_commit", RANDOM[1]),
        ("run_id", RANDOM[2]),
    ],
)
def test_an_ordinary_option_is_kept(key, value):
    assert parse_options(f'{key}: "{value}"') == [(1, key, value)]


def test_the_rest_of_a_line_is_kept():
    line = f"Error: cannot open s3://anna:{WEAK}@bucket/run with --api-key {WEAK} --batch 64"
    assert mask_secrets(line) == "Error: cannot open s3://anna:***@bucket/run with --api-key *** --batch 64"


def test_a_fingerprint_cannot_confirm_a_guess_of_a_weak_password():
    guesses = [f"Summer{number}!CorrectHorseBattery" for number in range(3000)]
    assert len({mask_option("password", guess) for guess in guesses}) <= 256
    assert re.fullmatch(r"\*\*\*#[0-9a-f]{8}", mask_option("password", RANDOM[1]))


@pytest.mark.parametrize(
    ("format_1", "written"),
    [
        ("s3://anna:***@bucket/run", "s3://anna:a/b@bucket/run"),
        ("export DB_PASSWORD=***&cd", "export DB_PASSWORD=ab&cd"),
        (f"up --token *** {RANDOM[0]}", f"up --token abc {RANDOM[0]}"),
        (f'["--token", "***", "{RANDOM[0]}"]', f'["--token", "abc", "{RANDOM[0]}"]'),
    ],
)
def test_what_format_1_stored_differs_from_a_new_reading_only_by_fingerprints(format_1, written):
    assert mask_option("note", format_1) == re.sub(r"#[0-9a-f]+", "", mask_option("note", written))


FRAGMENTS = [*RANDOM, WEAK, *"'\" :=@/,&#*()[]7", "://", "***", "***#3f", "password", "--token ", " -u ", "commit "]
MIXTURES = st.lists(st.sampled_from(FRAGMENTS + TEXTS + READABLE), max_size=8).map("".join)


@given(MIXTURES, MIXTURES)
def test_masking_twice_changes_nothing(text, other):
    assert mask_secrets(mask_secrets(text)) == mask_secrets(text)
    for value in (text, json.dumps([text, other, {other: text}], ensure_ascii=False)):
        assert mask_option("note", mask_option("note", value)) == mask_option("note", value)


@given(st.lists(MIXTURES | st.none(), min_size=1, max_size=5))
def test_rows_are_masked_as_single_values_are(texts):
    rows = pa.table(dict.fromkeys(("text", "value"), pa.array(texts, pa.string())) | {"key": ["note"] * len(texts)})
    assert mask_rows(rows).to_pylist() == [
        {"text": text and mask_secrets(text), "value": mask_option("note", text), "key": "note"} for text in texts
    ]


def test_no_file_of_the_warehouse_holds_a_secret(tmp_path):
    secret = RANDOM[0]
    crash = 'Traceback (most recent call last):\n  File "train.py"\nValueError: '
    files = {
        "a/train.log": generate(Spec("opennmt-py", 1, lines=5)).text + f"{crash}sent {secret}\n",
        "a/config.yaml": f"save_model: m\nvalid_steps: 10\nnote: {secret}\n{secret}: 1\n",
        "b/train.log": generate(Spec("opennmt-py", 2, lines=5)).text + f"{crash}{'x ' * 486}a://b:{secret}@c\n",
    }
    Ingested(tmp_path, files)
    parts = [pq.read_table(part) for part in tmp_path.rglob("*.parquet")]
    everything = repr([part.to_pydict() for part in parts])
    assert "ValueError: sent ***" in everything
    assert secret[:6] not in everything
