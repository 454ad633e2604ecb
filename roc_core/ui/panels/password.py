"""The dialog that asks for the server's password. assets/password.js opens and sends it."""

from dash import html

from roc_core.ui.controls import Layout, aria, labelled, native, plain_dialog


def layout() -> Layout:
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
    return plain_dialog(
        "password", "Password needed", html.Form(form, id="password-form", method="post"), close="Cancel"
    )
