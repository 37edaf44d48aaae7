"""Enough of Discord, on loopback, to drive the real discord.py. It enforces limits and deadlines.

Whatever a bot does that Discord would refuse, or that would ping someone, goes into `faults`.
"""

import asyncio
import json
import re
import socket
from dataclasses import dataclass, field
from itertools import count
from threading import Condition, Thread
from time import monotonic

from aiohttp import web

TOKEN = "MTEx.fake-token.for_tests"
APPLICATION, GUILD, TABLE, ELSEWHERE = 111, 222, 333, 444
DEADLINE, PATIENCE = 3, 20
EPHEMERAL = 64
CAN_POST = 1 << 10 | 1 << 11
NAME = re.compile(r"[-_a-z0-9]{1,32}")
TYPES = {3: str, 4: int, 5: bool, 6: str, 11: str}


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def answer(data, status=200, **headers):
    """discord.py wants no charset after the type."""
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def refused(status, code):
    return answer({"code": code, "message": f"error {code}"}, status)


def size(text):
    return len(text.encode("utf-16-le")) // 2


@dataclass
class Posted:
    id: int
    channel: int
    only_for: int | None
    text: str = ""
    rows: list = field(default_factory=list)
    typed: dict | None = None
    """The options of the command that it replies to, which its readers can open."""

    @property
    def buttons(self):
        return {each["label"]: each["custom_id"] for row in self.rows for each in row["components"]}


@dataclass
class Interaction:
    payload: dict
    sent_at: float
    typed: dict | None
    messages: list = field(default_factory=list)
    is_answered: bool = False
    was_deferred: bool = False
    choices: list | None = None

    @property
    def text(self):
        return "\n".join(each.text for each in self.messages)

    @property
    def is_public(self):
        return self.messages[0].only_for is None


class FakeDiscord:
    def __init__(self):
        self.faults, self.posted, self.requests, self.identifies = [], [], [], []
        self.commands, self.syncs, self.resumes = [], 0, 0
        self.endpoint, self.permissions = None, CAN_POST
        self.failures = []
        """Each is words of a path and a status, for the next request that has those words."""
        self.is_down = self.loses_next_answer = False
        self._interactions, self._files, self._nonces, self._events = {}, {}, {}, []
        self._ids, self._changed, self._gateway = count(10**17), Condition(), None
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = self._listener.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    # What the members of a server do, and see.

    def until(self, found):
        with self._changed:
            assert self._changed.wait_for(found, PATIENCE), (self.faults, self.posted[-3:])
            return found()

    @property
    def is_connected(self):
        return self._gateway is not None

    def seen_by(self, member, channel=TABLE):
        return [e for e in self.posted if e.channel == channel and e.only_for in (None, member)]

    def shown(self, words):
        """The public message that has these words, once there is one."""
        return self.until(lambda: next((e for e in self.seen_by(None) if words in e.text), None))

    def ask(self, member, command, /, *, channel=TABLE, wait=True, **options):
        data = self._command_data(command, options)
        return self._interact(2, member, channel, data, wait, typed=options)

    def suggest(self, member, command, **options):
        """The last option is the one that is being typed."""
        data = self._command_data(command, options, focused=[*options][-1])
        return [each["value"] for each in self._interact(4, member, TABLE, data, True).choices]

    def press(self, member, message, label, *, wait=True):
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return self._interact(
            3, member, message.channel, data, wait, message=self._message(message)
        )

    def answered(self, interaction):
        self.until(lambda: interaction.choices is not None or interaction.text)
        return interaction

    def repeat(self, interaction):
        self._run(self._dispatch("INTERACTION_CREATE", interaction.payload))

    def drop(self, code=4000):
        gateway, self._gateway = self._gateway, None
        self._run(gateway.close(code=code))

    def end_session(self):
        gateway, self._gateway = self._gateway, None
        self._run(gateway.send_json({"op": 9, "d": False}))

    def _command_data(self, command, given, focused=None):
        name, *inner = command.split()
        (known,) = (each for each in self.commands if each["name"] == name)
        for word in inner:
            (known,) = (each for each in known["options"] if each["name"] == word)
        declared = {each["name"].replace("-", "_"): each for each in known["options"]}
        assert focused or all(k in given for k, each in declared.items() if each.get("required"))
        options, resolved = [], {}
        for key, value in given.items():
            kind = declared[key]["type"]
            if kind == 11:
                self._files[file := str(next(self._ids))] = value[1]
                address = f"/files/{file}"
                urls = dict.fromkeys(("url", "proxy_url"), f"http://127.0.0.1:{self.port}{address}")
                attached = {"id": file, "filename": value[0], "size": len(value[1]), **urls}
                resolved, value = {"attachments": {file: attached}}, file
            option = {"name": declared[key]["name"], "type": kind, "value": TYPES[kind](value)}
            assert key != focused or declared[key]["autocomplete"]
            options.append(option | {"focused": True} if key == focused else option)
        options = [{"name": inner[0], "type": 1, "options": options}] if inner else options
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}

    def _interact(self, kind, member, channel, data, wait, typed=None, **more):
        number = str(next(self._ids))
        payload = {
            "id": number,
            "type": kind,
            "token": f"t{number}",
            "version": 1,
            "data": data,
            "application_id": str(APPLICATION),
            "guild_id": str(GUILD),
            **more,
            "channel_id": str(channel),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {"user": user(member), "roles": [], "flags": 0, "joined_at": None},
            "app_permissions": str(self.permissions),
            "attachment_size_limit": 10 * 2**20,
        }
        self._interactions[f"t{number}"] = interaction = Interaction(payload, monotonic(), typed)
        self.repeat(interaction)
        return self.answered(interaction) if wait else interaction

    # What the bot talks to.

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    async def _start(self):
        app, api = web.Application(middlewares=[self._watching]), "/api/v10"
        app.add_routes(
            [
                web.get("/gateway", self._socket),
                web.get("/files/{file}", self._file),
                web.get(api + "/users/@me", self._me),
                web.get(api + "/oauth2/applications/@me", self._application),
                web.put(api + "/applications/{app}/commands", self._sync),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.patch(api + "/webhooks/{app}/{token}/messages/@original", self._edit_reply),
                web.post(api + "/webhooks/{app}/{token}", self._follow_up),
                web.post(api + "/channels/{channel}/messages", self._send),
                web.patch(api + "/channels/{channel}/messages/{message}", self._edit),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener).start()

    @web.middleware
    async def _watching(self, request, handler):
        body = await request.json() if request.can_read_body else None
        self.requests.append((monotonic(), request.method, request.path, body))
        try:
            failure = next((each for each in self.failures if each[0] in request.path), None)
            if failure:
                self.failures.remove(failure)
                limited = {"message": "Slow down.", "retry_after": 0.5, "global": False}
                return answer(limited, failure[1], Via="1.1 google")
            if self.is_down:
                request.transport.abort()
                return web.Response()
            is_open = re.search("/(interactions|webhooks|files|gateway)", request.path)
            if not is_open and request.headers.get("Authorization") != f"Bot {TOKEN}":
                return refused(401, 0)
            return await handler(request)
        except (AssertionError, web.HTTPException) as error:
            self.faults.append((request.path, repr(error)))
            return refused(400, 50035)
        finally:
            self._notify()

    def _notify(self):
        with self._changed:
            self._changed.notify_all()

    async def _socket(self, request):
        await (gateway := web.WebSocketResponse(timeout=0.1)).prepare(request)
        await gateway.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in gateway:
            event = frame.json()
            if event["op"] == 1:
                await gateway.send_json({"op": 11})
            elif event["op"] == 2:
                self.identifies.append(event["d"]["intents"])
                self._gateway, self._events = gateway, []
                ready = {"v": 10, "user": user(APPLICATION), "guilds": [], "session_id": "s"}
                ready["application"] = {"id": str(APPLICATION), "flags": 0}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                await self._dispatch("READY", ready)
            elif event["op"] == 6:
                for missed in self._events[event["d"]["seq"] :]:
                    await gateway.send_json(missed)
                self._gateway, self.resumes = gateway, self.resumes + 1
                await self._dispatch("RESUMED", {})
            self._notify()
        if self._gateway is gateway:
            self._gateway = None
        return gateway

    async def _dispatch(self, name, data):
        self._events.append(event := {"op": 0, "s": len(self._events) + 1, "t": name, "d": data})
        if self._gateway is not None:
            await self._gateway.send_json(event)

    async def _file(self, request):
        return web.Response(body=self._files.pop(request.match_info["file"]))

    async def _me(self, _):
        return answer(user(APPLICATION))

    async def _application(self, _):
        about = {"id": str(APPLICATION), "name": "Dice", "description": "", "icon": None}
        about |= {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
        return answer(about | {"owner": user(1), "interactions_endpoint_url": self.endpoint})

    async def _sync(self, request):
        commands = await request.json()
        assert len(commands) <= 100
        assert all(_letters_in(each) <= 8_000 for each in commands)
        assert len({each["name"] for each in commands}) == len(commands)
        self.commands, self.syncs = commands, self.syncs + 1
        known = {"id": "1", "application_id": str(APPLICATION), "version": "1"}
        return answer([each | known for each in commands])

    async def _callback(self, request):
        interaction, body = self._interactions[request.match_info["token"]], await request.json()
        if interaction.is_answered:
            return refused(400, 40060)
        if monotonic() - interaction.sent_at > DEADLINE:
            return refused(404, 10062)
        assert (body["type"] == 8) == (interaction.payload["type"] == 4)
        data = body.get("data") or {}
        if body["type"] == 8:
            assert len(data["choices"]) <= 25
            assert all(0 < size(e["name"]) <= 100 >= size(e["value"]) for e in data["choices"])
            interaction.choices = data["choices"]
        else:
            interaction.was_deferred = body["type"] == 5
            self._reply(interaction, data, None if interaction.was_deferred else data)
        interaction.is_answered = True
        self._perhaps_lose_answer(request)
        return answer({"interaction": {"id": interaction.payload["id"]}})

    async def _edit_reply(self, request):
        interaction = self._interactions[request.match_info["token"]]
        if not interaction.is_answered:
            return refused(404, 10015)
        return answer(self._message(_filled(interaction.messages[0], await request.json())))

    async def _follow_up(self, request):
        interaction, body = self._interactions[request.match_info["token"]], await request.json()
        assert interaction.text, "a follow-up takes the visibility of an unanswered deferral"
        assert len(interaction.messages) <= 5
        return answer(self._message(self._reply(interaction, body, body)))

    def _reply(self, interaction, flagged, body):
        payload = interaction.payload
        member = (
            int(payload["member"]["user"]["id"]) if flagged.get("flags", 0) & EPHEMERAL else None
        )
        message = Posted(
            next(self._ids), int(payload["channel_id"]), member, typed=interaction.typed
        )
        self.posted.append(message if body is None else _filled(message, body))
        interaction.messages.append(message)
        return message

    async def _send(self, request):
        body = await request.json()
        if self.permissions != CAN_POST:
            return refused(403, 50013)
        assert len(body.get("nonce", "")) <= 25
        message = self._nonces.get(body["nonce"]) if body.get("enforce_nonce") else None
        if message is None:
            message = Posted(next(self._ids), int(request.match_info["channel"]), None)
            self.posted.append(_filled(message, body))
            self._nonces[body.get("nonce")] = message
        self._perhaps_lose_answer(request)
        return answer(self._message(message))

    def _perhaps_lose_answer(self, request):
        if self.loses_next_answer:
            self.loses_next_answer = False
            request.transport.abort()

    async def _edit(self, request):
        for message in self.posted:
            if message.id == int(request.match_info["message"]):
                return answer(self._message(_filled(message, await request.json())))
        return refused(404, 10008)

    def _message(self, message):
        return {
            "id": str(message.id),
            "channel_id": str(message.channel),
            "type": 0,
            "content": message.text,
            "author": user(APPLICATION),
            "edited_timestamp": None,
            **{key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")},
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }


def _filled(message, body):
    assert body["allowed_mentions"]["parse"] == [], "it could ping someone"
    assert 0 < size(body["content"].strip()) <= size(body["content"]) <= 2_000
    rows = body.get("components", message.rows)
    buttons = [each for row in rows for each in row["components"]]
    assert len(rows) <= 5
    assert all(len(row["components"]) <= 5 for row in rows)
    assert all(size(each["label"]) <= 80 and len(each["custom_id"]) <= 100 for each in buttons)
    assert len({each["custom_id"] for each in buttons}) == len(buttons)
    message.text, message.rows = body["content"], rows
    return message


def _letters_in(command):
    """It checks a command or an option, and all within it."""
    options = command.get("options", [])
    assert NAME.fullmatch(command["name"])
    assert 0 < len(command["description"]) <= 100
    assert len({each["name"] for each in options}) == len(options) <= 25
    required = [each.get("required", False) for each in options]
    assert required == sorted(required, reverse=True)
    assert not (command.get("autocomplete") and command.get("choices"))
    choices = sum(len(each["name"]) + len(each["value"]) for each in command.get("choices", ()))
    return len(command["name"] + command["description"]) + choices + sum(map(_letters_in, options))
