"""Every secret here is made up, and is put together at run time so that scanners leave this file alone."""

from base64 import b64encode
from pathlib import Path

import pytest
from support import cli, only_run, verdicts
from support.archives import everything
from support.logs import REQUEST

pytestmark = pytest.mark.usefixtures("key")

NOISE = "q7Rm2Xv9Lk4Tz8Bn3Wc6Yh1Pd5Sf0GjAeU2iK8oN4bV7xZ3cM9wE5rT1yH6uJ0pL"
HEX = "9f3c71ab52e8d40c6b17f2a9e5d83c04"
PASSWORD = "Tr0ub4dor-and-3"
PEM = "-----BEGIN RSA PRIVATE " + "KEY-----"

ISSUED = [
    f"AKIA{NOISE[:16].upper()}",
    f"AIza{NOISE[:35]}",
    f"GOCSPX-{NOISE[:28]}",
    f"ya29.{NOISE}",
    f"ghs_{NOISE[:36]}",
    f"github_pat_{NOISE}",
    f"glpat-{NOISE[:20]}",
    f"sk-ant-api03-{NOISE}",
    f"sk-or-v1-{NOISE}",
    f"sk_live_{NOISE[:24]}",
    f"whsec_{NOISE[:32]}",
    f"xapp-1-{NOISE[:30]}",
    f"hf_{NOISE[:34]}",
    f"gsk_{NOISE[:52]}",
    f"dop_v1_{HEX}{HEX}",
    f"dckr_pat_{NOISE[:27]}",
    f"SG.{NOISE[:22]}.{NOISE[:43]}",
    f"hvs.{NOISE}",
    f"7218839041:AA{NOISE[:33]}",
    f"AGE-SECRET-KEY-1{NOISE[:58].upper()}",
    f"{PEM}\n{NOISE}\n",
    f"> {PEM}\n> {NOISE}\n",
    f'"{PEM}\\n{NOISE}\\n"',
    f"{PEM}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,{HEX}\n\n{NOISE}",
    f"PuTTY-User-Key-File-3: ssh-rsa\nPrivate-Lines: 1\n{NOISE}",
]
NAMED = [
    f"export DB_PW={NOISE[:14]}",
    "my pw is QLJEESZB3Xjd",
    "The staging DB login is admin / O6xyCIgqLRATMJ",
    f"AWS secret {NOISE[:40]}",
    "https://discord.com/api/webhooks/1087654321987654321/" + "AbCdEfGhIjKlMnOpQrStUvWxYz-_" * 2,
    f"**Password:** {PASSWORD}",
    f"| Password | {PASSWORD} |",
    f"The password is `{PASSWORD}`.",
    "Passphrase: correct-horse-battery-staple",
    f'{{"db_password": "{PASSWORD}"}}',
    f"<password>{PASSWORD}</password>",
    f"export PGPASSWORD={PASSWORD}",
    f"ACCORD_ARCHIVE_PASSPHRASE={PASSWORD}",
    f"aws_secret_access_key = {NOISE[:40]}",
    f"client_secret: {HEX}",
    f"X-Api-Key: {HEX}",
    f"//registry.example.net/:_authToken={HEX}",
    f"machine db.corp.net login deploy password {PASSWORD}",
    f"Authorization: Basic {b64encode(f'deploy:{PASSWORD}'.encode()).decode()}",
    f"Authorization: Bearer {NOISE}",
    f"Cookie: session={NOISE}",
    f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJkZXBsb3kifQ.{NOISE[:43]}",
    f"https://hooks.slack.com/services/T04AB7QK2/B05CD9RL3/{NOISE[:24]}",
    f"https://discord.com/api/webhooks/918273645509182736/{NOISE}",
    f"https://corp.blob.core.windows.net/a?sv=2024&sig={NOISE[:44]}",
    f"postgres://deploy:{PASSWORD}@db.corp.net/main",
    f"redis://:{PASSWORD}@cache.corp.net",
    f"Server=db;User Id=sa;Password={PASSWORD};",
    f"Driver=x;Uid=sa;Pwd={PASSWORD};",
    f"DefaultEndpointsProtocol=https;AccountName=corp;AccountKey={NOISE}==;",
    f"jdbc:mysql://db/main?user=root&password={PASSWORD}",
    f"curl -u deploy:{PASSWORD} https://corp.net/",
    f"mysql -u root -p{PASSWORD} main",
    f"docker login -u deploy -p {PASSWORD}",
    f"- name: DB_PASSWORD\n  value: {PASSWORD}",
    f"| user | password |\n|---|---|\n| admin | {PASSWORD} |",
    f"The password for the staging database is {PASSWORD}.",
    f"CREATE USER bob IDENTIFIED BY '{PASSWORD}';",
    f"bob:{PASSWORD}@tcp(db:3306)/shop",
    f"db.corp.net:5432:shop:bob:{PASSWORD}",
    f"密码：{PASSWORD}",
    f"ПАРОЛЬ — {PASSWORD}",
    f"La CONTRASEÑA es {PASSWORD}",
]
HARMLESS = [
    "Move it upward: 12px-left, as the login / signup2 page does.",
    f"It was the secret {HEX} that we rotated, by its id.",
    "Passwords move from PBKDF2Hasher to bcrypt in release v2-rollout-plan, as of commit 9f3c71ab52e8.",
    "Password: required",
    "The password is stored as an Argon2id hash, and passwords need 12 characters.",
    "Password reset: 24-hour links",
    "password = os.environ['DB_PASSWORD']",
    "export API_KEY=$OPENAI_API_KEY",
    "postgres://user:password@localhost/db",
    "Authorization: Bearer <your-token>",
    "Authorization: requires administrators",
    "AKIA" + "IOSFODNN7EXAMPLE",
    f"Commit {HEX}ab12cd34 has the fix; the cache key is derived from it.",
    "max_tokens: 128000, token budget: 200000-tokens",
    "mysql --protocol=socket --port=3306",
    "See .git/hooks/prepare-commit-message-template",
    f"-----BEGIN PUBLIC KEY-----\n{NOISE}\n",
]


def sealed(text):
    """The verdict on it, and whether it became public."""
    path = REQUEST.set("answer", text=f"Marker.\n{text}").save()
    cli("seal", path)
    return verdicts(only_run(path))["log/no-secrets"], b"Marker." in everything("archive")


@pytest.mark.parametrize("text", ISSUED)
def test_one_in_its_issuers_format_is_withheld_and_a_breach(text):
    assert sealed(text) == ("violated", False)


@pytest.mark.parametrize("text", NAMED)
def test_one_known_by_its_name_or_place_is_withheld_and_nobody_is_accused(text):
    assert sealed(text) == ("unproven", False)


@pytest.mark.parametrize("text", HARMLESS)
def test_talk_of_credentials_is_published(text):
    assert sealed(text) == ("holds", True)


@pytest.mark.parametrize("spell", [bytes.decode, lambda pem: b64encode(pem).decode()])
def test_the_archives_own_key_is_withheld(key, spell):
    assert sealed(f"ACCORD_ARCHIVE_KEY={spell(Path(key).read_bytes())}") == ("violated", False)


@pytest.mark.parametrize(
    "path",
    [
        "/home/quill/notes",
        "/var/home/quill/notes",
        "/mnt/c/Users/quill/notes",
        r"C:\USERS\quill\notes",
        r"E:\Home\quill\notes",
        "/d/users/quill/notes",
        "/media/disk/home/quill/notes",
        "/c/Users/quill/notes",
        r"C:\Users\Ann Quill\notes",
        r"\\wsl.localhost\Ubuntu\home\quill\notes",
        "~/.claude/projects/-Users-quill-notes",
        "projects/C--Users-quill-notes",
        "the folder -home-quill-notes",
        r"c:\users\quill\notes",
        "file:///c%3A/Users/quill/notes",
        "路径是/home/quill/notes",
        "gcc -I/home/quill/notes",
        "%2Fhome%2Fquill%2Fnotes",
    ],
)
def test_a_home_folder_does_not_name_its_owner(path):
    assert sealed(f"See {path}.") == ("holds", True)
    assert b"quill" not in everything("archive").lower()
    assert b"notes" in everything("archive")
