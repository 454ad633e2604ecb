"""The dialog that asks for the server's password. assets/password.js opens and sends it."""

from dash import html

from roc_core.ui.controls import Layout, aria, labelled, native


def layout() -> Layout:
    header = html.Header(
        [html.H2("Password needed", id="password-title"), html.Button("Cancel", className="link close")]
    )
    # A password manager files a password under a user's name.
    user = native("Input", "password-user", manual=True, hidden=True, autoComplete="username", value="ROC Explorer")
    box = native(
        "Input",
        "password",
        type="password",
        name="password",
        manual=True,
        required=True,
        autoComplete="current-password",
        **aria(describedby="password-problem"),
    )
    form = [
        html.P("Uploading and sharing need this server's password. Ask whoever runs it."),
        user,
        labelled("password", "Password", box),
        # Not an alert: the page's other messages go to the open dialog's alert.
        html.Div(html.P(id="password-problem", className="caution"), **aria(live="assertive")),
        html.Button("Continue", id="password-submit", type="submit", className="primary"),
    ]
    body = html.Div([header, html.Form(form, id="password-form", method="post")])
    return html.Dialog(body, id="password-dialog", **aria(labelledby="password-title"))
