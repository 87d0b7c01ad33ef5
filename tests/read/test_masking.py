import pytest
from hypothesis import given
from hypothesis import strategies as st

from losswatch.read.masking import mask_secrets
from losswatch.read.options import parse_options

SECRET = "Zq7vK2mXw9Lp4Rt8Yb3Nc6Hd"
PLACES = [
    "hf_token: {}",
    "wandb:\n  api_key: {}",
    "apiKey: {}",
    "AWS_SECRET_ACCESS_KEY: {}",
    "db-password: {}",
    "mlflow_tracking_token: {}",
    "credentials:\n  anything: {}",
    "slack_webhook_url: https://example.org/{}",
    "uploads: [{{host: a, password: {}}}, other]",
    "uploads: [{{credentials: {{anything: {}}}}}, other]",
    "valid-script-args: [--token, {}, --lang, de]",
    "valid-script-args: [--api-key={}, de]",
    "valid-script-path: score.sh --password {} --lang de",
    "valid-script-path: HF_TOKEN={} score.sh",
    "valid-script-path: curl -u anna:{} example.org",
    "valid-script-path: \"curl -H 'Authorization: Bearer {}' example.org\"",
    "model_dir: s3://anna:{}@bucket/run",
    "model_dir: s3://anna:a/{}/b@bucket/run",
    "path_src: https://{}@example.org/train.de",
    "path_src: https://example.org/train.de?X-Amz-Signature={}&part=1",
    "notify: https://hooks.slack.com/services/{}",
    "note: hf_{}",
    "ghp_{}: 1",
    "note: |\n  -----BEGIN RSA PRIVATE KEY-----\n  {}\n",
]


@pytest.mark.parametrize("place", PLACES)
def test_a_secret_is_not_stored(place):
    stored = repr(parse_options(place.format(SECRET)))
    assert SECRET not in stored
    assert "***" in stored


@given(st.sampled_from(PLACES), st.from_regex(r"[A-Z][A-Za-z0-9]{23,40}", fullmatch=True))
def test_what_is_stored_does_not_depend_on_the_secret(place, secret):
    assert parse_options(place.format(secret)) == parse_options(place.format(SECRET))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("bos_token", "BOS"),
        ("decoder_start_token", "<s>"),
        ("mask_token", "[MASK]"),
        ("batch_type", "tokens"),
        ("max_tokens", "4096"),
        ("single_pass", "true"),
        ("use_auth_token", "false"),
        ("sort_key", "length"),
        ("authors", "Anna"),
        ("path_src", "https://example.org/data/train.de?part=1"),
        ("path_src", "https://example.org:8443/data@2/train.de"),
        ("train_from", "models/hf_converted_checkpoint_large"),
        ("save_model", "task-specific-finetuning-of-the-model/sk-en"),
    ],
)
def test_an_ordinary_option_is_kept(key, value):
    assert parse_options(f'{key}: "{value}"') == [(1, key, value)]


def test_the_rest_of_a_line_is_kept():
    line = f"Error: cannot open s3://anna:{SECRET}@bucket/run with --api-key {SECRET} --batch 64"
    assert mask_secrets(line) == "Error: cannot open s3://anna:***@bucket/run with --api-key *** --batch 64"


@given(st.sampled_from(PLACES))
def test_masking_twice_changes_nothing(place):
    once = mask_secrets(place.format(SECRET))
    assert mask_secrets(once) == once
