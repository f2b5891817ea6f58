"""webkit_shell.py PROFILE DOWNLOADS DESCRIPTOR   a browser of WebKitGTK's, for support/webkit.py

Each line of its input names a method of Shell and its arguments, in JSON, and is answered on the
descriptor. WebKit's own driver has no touch, downloads or storage that outlives a tab.
"""
import ctypes
import json
import sys
import traceback
from typing import Any

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gdk, GLib, Gtk, WebKit2  # noqa: E402

LATER = object()  # for a method that answers by itself
KEY_NAMES = {"Enter": "Return", "Backspace": "BackSpace", "Control": "Control_L",
             "ArrowDown": "Down", "PageDown": "Page_Down"}
MODIFIERS = {2: Gdk.ModifierType.CONTROL_MASK, 8: Gdk.ModifierType.SHIFT_MASK}


class TouchEvent(ctypes.Structure):
    """The start of GdkEventTouch, whose sequence cannot be set from Python."""
    _fields_ = [("type", ctypes.c_int), ("window", ctypes.c_void_p), ("send_event", ctypes.c_int8),
                ("time", ctypes.c_uint32), ("x", ctypes.c_double), ("y", ctypes.c_double),
                ("axes", ctypes.c_void_p), ("state", ctypes.c_uint), ("sequence", ctypes.c_void_p)]


class Shell:
    def __init__(self, profile: str, downloads: str, descriptor: str) -> None:
        self.answers = open(int(descriptor), "w")
        data = WebKit2.WebsiteDataManager(base_data_directory=profile,
                                          base_cache_directory=f"{profile}/cache")
        data.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
        self.context = WebKit2.WebContext(website_data_manager=data)
        self.context.connect("download-started", lambda _, download: download.connect(
            "decide-destination", lambda _, name: download.set_destination(
                GLib.filename_to_uri(f"{downloads}/{name}")) or True))
        self.scripts = WebKit2.UserContentManager()
        self.window = Gtk.Window(decorated=False, default_width=360, default_height=480)
        self.tabs = Gtk.Notebook(show_tabs=False, show_border=False)
        self.window.add(self.tabs)
        self.seat = Gdk.Display.get_default().get_default_seat()
        self.pickers: list = []
        self.is_navigating = False

    def answer(self, **fields: Any) -> None:
        print(json.dumps(fields), file=self.answers, flush=True)

    def obey(self, *_: Any) -> bool:
        method, *arguments = json.loads(sys.stdin.readline() or sys.exit())
        try:
            if (value := getattr(self, method)(*arguments)) is not LATER:
                self.answer(value=value)
        except Exception:
            self.answer(error=traceback.format_exc())
        return True

    def open_tab(self) -> int:
        view = WebKit2.WebView(
            web_context=self.context, user_content_manager=self.scripts,
            settings=WebKit2.Settings(enable_write_console_messages_to_stdout=True))
        view.connect("run-file-chooser", lambda _, picker: self.pickers.append(picker) or True)
        view.connect("load-changed", self.follow_load)
        view.load_uri("about:blank")
        tab = self.tabs.append_page(view)
        self.window.show_all()
        self.use_tab(tab)
        return tab

    def use_tab(self, tab: int) -> None:
        self.tabs.set_current_page(tab)
        self.view = self.tabs.get_nth_page(tab)
        self.window.present()
        self.view.grab_focus()

    def kill_tab(self) -> None:
        self.view.terminate_web_process()

    def before_each_page(self, script: str) -> None:
        self.scripts.add_script(WebKit2.UserScript(
            script, WebKit2.UserContentInjectedFrames.TOP_FRAME,
            WebKit2.UserScriptInjectionTime.START))

    def navigate(self, url: str) -> object:
        self.is_navigating = True
        self.view.load_uri(url)
        return LATER

    def follow_load(self, _: Any, event: WebKit2.LoadEvent) -> None:
        if self.is_navigating and event == WebKit2.LoadEvent.COMMITTED:
            self.is_navigating = False
            self.answer(value=None)

    def run(self, body: str) -> object:
        def finish(view: WebKit2.WebView, result: Any) -> None:
            try:
                self.answer(value=view.call_async_javascript_function_finish(result).to_string())
            except GLib.Error as error:
                self.answer(error=error.message)

        self.view.call_async_javascript_function(body, -1, None, None, None, None, finish)
        return LATER

    def set_screen(self, width: int, height: int) -> None:
        self.window.resize(width, height)

    def screenshot(self, file: str) -> None:
        """Of the screen, since WebKit's own snapshot may have an old or empty canvas."""
        window = self.window.get_window()
        Gdk.pixbuf_get_from_window(window, 0, 0, window.get_width(),
                                   window.get_height()).savev(file, "png", [], [])

    def event(self, kind: Gdk.EventType, member: str, **fields: Any) -> Gdk.Event:
        event = Gdk.Event.new(kind)
        event.set_device(self.seat.get_keyboard() if member == "key" else self.seat.get_pointer())
        event.set_source_device(event.get_device())
        for name, value in {"window": self.view.get_window(), **fields,
                            "time": GLib.get_monotonic_time() // 1000 % 2 ** 32}.items():
            setattr(getattr(event, member), name, value)
        return event

    def touch(self, steps: list) -> None:
        """Each is a phase, and a place for each finger."""
        for phase, fingers in steps:
            kind = getattr(Gdk.EventType, f"TOUCH_{phase}")
            for finger, (x, y) in enumerate(fingers, 1):
                event = self.event(kind, "touch", x=x, y=y, x_root=x, y_root=y)
                TouchEvent.from_address(hash(event)).sequence = finger
                self.view.event(event)

    def click(self, x: float, y: float) -> None:
        for kind in Gdk.EventType.BUTTON_PRESS, Gdk.EventType.BUTTON_RELEASE:
            Gtk.main_do_event(self.event(kind, "button", x=x, y=y, x_root=x, y_root=y, button=1))

    def key(self, is_down: bool, key: str, modifiers: int) -> None:
        value = (Gdk.unicode_to_keyval(ord(key)) if len(key) == 1 else
                 Gdk.keyval_from_name(KEY_NAMES.get(key, key)))
        places = Gdk.Keymap.get_for_display(self.seat.get_display()).get_entries_for_keyval(value)
        state = sum(int(mask) for bit, mask in MODIFIERS.items() if modifiers & bit)
        self.view.event(self.event(
            Gdk.EventType.KEY_PRESS if is_down else Gdk.EventType.KEY_RELEASE, "key", keyval=value,
            hardware_keycode=places.keys[0].keycode, state=state))

    def answer_picker(self, files: list[str]) -> bool:
        if not self.pickers:
            return False
        self.pickers.pop().select_files(files)
        return True


if __name__ == "__main__":
    GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, Shell(*sys.argv[1:]).obey)
    Gtk.main()
