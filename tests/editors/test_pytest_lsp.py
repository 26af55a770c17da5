"""pytest-lsp holds each message to the protocol's types, and to what a real editor can do."""

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from lsp_client import as_text, position_of
from support import PROGRAM, environment, field, record

OLD = record("A", field("price", "Money"), field("saldo", "int"))
NEW = as_text(record("A", field("price", "Money"), field("saldo"), field("iban")))

pytestmark = [
    pytest.mark.asyncio,
    pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning"),
]


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim"],
    config=ClientServerConfig(server_command=[str(PROGRAM), "lsp"], server_env=environment()),
)
async def client(request, lsp_client: LanguageClient):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda parameters: None)
    capabilities = client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    yield
    await lsp_client.shutdown_session()


async def test_every_feature(client, plain):
    plain.commit({"a.avsc": OLD, "money.avsc": record("Money")})
    uri = (plain.path / "a.avsc").as_uri()
    document = types.TextDocumentIdentifier(uri)

    def at(word):
        return types.Position(**position_of(NEW, word))

    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "json", 1, NEW))
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    changed, added = client.diagnostics[uri]
    assert (changed.code, added.code) == ("type-changed", "field-added-without-default")
    assert changed.related_information[0].location.uri == uri

    quick, everything = await client.text_document_code_action_async(
        types.CodeActionParams(document, added.range, types.CodeActionContext([added]))
    )
    assert (quick.kind, list(quick.diagnostics)) == (types.CodeActionKind.QuickFix, [added])
    assert '"default": null' in everything.edit.changes[uri][0].new_text

    place = await client.text_document_definition_async(
        types.DefinitionParams(document, at("Money"))
    )
    assert place.uri == (plain.path / "money.avsc").as_uri()
    hover = await client.text_document_hover_async(types.HoverParams(document, at("saldo")))
    assert "from int to string" in hover.contents.value
