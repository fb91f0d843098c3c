class_name AttuneReplicator
extends Node
## Keeps clients' worlds in line with the server's, over Godot's multiplayer API.
##
## Put one under the [AttuneWorld], at the same path on every machine. A client's [AttuneStats]
## takes the actor of the server's node with the same path.

## On the server: a client has begun to listen, so it can be shown actors or given one.
signal client_joined(id: int)

## How long a client waits before it asks again for what the server did not have yet.
const RETRY_SECONDS: float = 1.0

## Whether clients are sent running effects and cooldowns, as bars and prediction need.
@export var send_timers: bool = true
## Whether a client sees every actor that is not hidden, or only those that are shown to it.
@export var sees_all: bool = true
## The size of a packet.
@export_range(256, 1400, 1, "or_greater", "suffix:B") var packet_bytes: int = 1200
## The most packets that one client is sent in a physics frame.
@export_range(1, 64) var packets_per_frame: int = 8

var _world: AttuneWorld
## On the server, by multiplayer id.
var _clients: Dictionary = {}
## On a client, it tells this connection's packets from an earlier one's. It is 0 while offline.
var _connection: int
## On a client, whether the server has answered for this connection.
var _is_welcome: bool
var _seconds_to_retry: float
## On a client, the server's actor for each node's instance id, or 0 until the server has told it.
var _server_actors: Dictionary = {}
var _has_news: bool


class Client:
	var peer: int
	var connection: int
	var controlled: Dictionary = {}


func _enter_tree() -> void:
	_world = get_parent() as AttuneWorld
	if not _world:
		push_error("Attune: the node %s must be the child of an AttuneWorld" % name)
	multiplayer.peer_disconnected.connect(_drop)
	get_tree().node_added.connect(_identify)


func _exit_tree() -> void:
	multiplayer.peer_disconnected.disconnect(_drop)
	get_tree().node_added.disconnect(_identify)
	if _is_online():
		if _connection:
			_leave.rpc_id(get_multiplayer_authority())
		for id: int in _clients:
			_dismiss.rpc_id(id)
	_go_offline()


func _physics_process(delta: float) -> void:
	if not _world or not _is_online():
		_go_offline()
	elif is_multiplayer_authority():
		_clients.keys().map(_send_deltas)
	else:
		_follow_server(delta)


## Activates an ability from any machine, and gives the outcome there. A client predicts it and
## asks the server, which agrees only for an actor that [method set_controlled] gave that client.
## Each machine asks its own [method _get_level] and [method _get_values]: neither is sent.
func activate(actor: int, ability: StringName, target: int = 0) -> int:
	if not _connection:
		return _run(_world.activate, actor, ability, target)
	var predicted: Dictionary = _run(_world.predict_activation, actor, ability, target)
	if predicted.get("key") and _is_welcome:
		var on_server: int = _world.get_server_actor(actor)
		var aim: int = _world.get_server_actor(target) if target else 0
		_request.rpc_id(get_multiplayer_authority(), predicted.key, on_server, ability, aim)
	return predicted.get("outcome", Attune.OUTCOME_ERROR)


## On the server, lets a client activate an actor's abilities, or stops it.
func set_controlled(id: int, actor: int, controlled: bool = true) -> void:
	if not get_peer(id):
		return
	if controlled:
		_clients[id].controlled[actor] = true
	else:
		_clients[id].controlled.erase(actor)


## On the server, a client's handle for calls such as [method AttuneWorld.set_visible_to_peer].
func get_peer(id: int) -> int:
	if id not in _clients:
		push_error("Attune: the client %d has not joined: wait for client_joined" % id)
		return 0
	return _clients[id].peer


## Whether the server goes along with a request. Override it to check range or line of sight too.
func _may_activate(id: int, actor: int, _ability: StringName, _target: int) -> bool:
	return actor in _clients[id].controlled


## The level of an activation. Override it to read what both machines know, such as a replicated
## attribute. If they differ, the server's stands.
func _get_level(_actor: int, _ability: StringName) -> float:
	return 1.0


## As [method _get_level], for the numbers that formulas read as [code]value.Name[/code].
func _get_values(_actor: int, _ability: StringName) -> Dictionary:
	return {}


func _run(how: Callable, actor: int, ability: StringName, target: int) -> Variant:
	return how.call(actor, ability, target, _get_level(actor, ability), _get_values(actor, ability))


func _is_online() -> bool:
	var link: MultiplayerPeer = multiplayer.multiplayer_peer
	if not link or link is OfflineMultiplayerPeer:
		return false
	return link.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED


func _go_offline() -> void:
	_clients.keys().map(_drop)
	_connection = 0
	_is_welcome = false
	_seconds_to_retry = 0.0


func _drop(id: int) -> void:
	if id in _clients:
		_world.destroy_peer(_clients[id].peer)
		_clients.erase(id)


func _send_deltas(id: int) -> void:
	var client: Client = _clients[id]
	for sent: int in packets_per_frame:
		var packet: PackedByteArray = _world.write_delta(client.peer, packet_bytes)
		if packet:
			_receive_delta.rpc_id(id, client.connection, packet)
		if not packet or _world.get_peer_backlog(client.peer) == 0:
			return


func _follow_server(delta: float) -> void:
	if not _connection:
		_start_connection()
	_seconds_to_retry -= delta
	if _seconds_to_retry <= 0.0:
		_seconds_to_retry = RETRY_SECONDS
		if _is_welcome:
			_server_actors.keys().map(_ask_about)
		else:
			_join.rpc_id(get_multiplayer_authority(), _connection)
	if _has_news:
		_has_news = false
		_receive_ack.rpc_id(get_multiplayer_authority(), _connection, _world.write_ack())
		_bind_nodes()


func _start_connection() -> void:
	_connection = Time.get_ticks_usec()
	_has_news = false
	_server_actors.clear()
	_world.client = true
	_world.reset_replica()
	get_tree().root.find_children("*", "AttuneStats", true, false).map(_identify)


func _identify(node: Node) -> void:
	if _connection and node is AttuneStats and node.get_world() == _world:
		_server_actors[node.get_instance_id()] = 0
		if _is_welcome and _is_online():
			_ask_about(node.get_instance_id())


func _ask_about(id: int) -> void:
	var stats: AttuneStats = instance_from_id(id)
	if not stats:
		_server_actors.erase(id)
	elif not _server_actors[id] and stats.is_inside_tree():
		_ask_for_actor.rpc_id(get_multiplayer_authority(), get_path_to(stats))


func _bind_nodes() -> void:
	for id: int in _server_actors.keys():
		var stats: AttuneStats = instance_from_id(id)
		if not stats:
			_server_actors.erase(id)
		elif _server_actors.get(id):
			var actor: int = _world.get_local_actor(_server_actors[id])
			if actor and actor != stats.get_actor():
				stats.bind_actor(actor, false)


func _announce_actor(stats: AttuneStats) -> void:
	if stats.is_inside_tree():
		for id: int in _clients:
			_receive_actor.rpc_id(id, get_path_to(stats), stats.get_actor())


## Clients' words are checked here, so that a bad request is neither logged nor kept as a tag.
func _is_possible(actor: int, ability: StringName, target: int) -> bool:
	if not _world.is_alive(actor) or (target and not _world.is_alive(target)):
		return false
	var is_it: Callable = func(held: StringName) -> bool: return held.nocasecmp_to(ability) == 0
	return _world.get_tags(actor, Attune.SET_ABILITY).any(is_it)


@rpc("any_peer", "reliable")
func _join(connection: int) -> void:
	var id: int = multiplayer.get_remote_sender_id()
	# A client asks again if the answer is slow.
	var is_repeat: bool = id in _clients and _clients[id].connection == connection
	if not _world or not is_multiplayer_authority() or is_repeat:
		return
	_drop(id)
	_clients[id] = Client.new()
	_clients[id].peer = _world.create_peer(send_timers, sees_all)
	_clients[id].connection = connection
	_welcome.rpc_id(id, connection)
	client_joined.emit(id)


@rpc("any_peer", "reliable")
func _leave() -> void:
	_drop(multiplayer.get_remote_sender_id())


@rpc("any_peer", "reliable")
func _ask_for_actor(path: NodePath) -> void:
	var id: int = multiplayer.get_remote_sender_id()
	var stats: AttuneStats = get_node_or_null(path) as AttuneStats
	if id in _clients and stats and stats.get_world() == _world:
		_receive_actor.rpc_id(id, path, stats.get_actor())
		if not stats.actor_changed.is_connected(_announce_actor.bind(stats)):
			stats.actor_changed.connect(_announce_actor.bind(stats))


@rpc("any_peer", "reliable")
func _request(key: int, actor: int, ability: StringName, target: int) -> void:
	var id: int = multiplayer.get_remote_sender_id()
	if id not in _clients:
		return
	_world.resolve_prediction(_clients[id].peer, key)
	if _is_possible(actor, ability, target) and _may_activate(id, actor, ability, target):
		_run(_world.activate, actor, ability, target)


@rpc("any_peer", "unreliable")
func _receive_ack(connection: int, bytes: PackedByteArray) -> void:
	var client: Client = _clients.get(multiplayer.get_remote_sender_id())
	if client and client.connection == connection:
		_world.read_ack(client.peer, bytes)


@rpc("authority", "reliable")
func _welcome(connection: int) -> void:
	if connection == _connection:
		_is_welcome = true
		_seconds_to_retry = 0.0


## The server's node has left the tree. Another may take its place.
@rpc("authority", "reliable")
func _dismiss() -> void:
	_go_offline()
	_seconds_to_retry = RETRY_SECONDS


@rpc("authority", "reliable")
func _receive_actor(path: NodePath, server_actor: int) -> void:
	var stats: AttuneStats = get_node_or_null(path) as AttuneStats
	if stats and stats.get_instance_id() in _server_actors:
		_server_actors[stats.get_instance_id()] = server_actor
		_has_news = true


@rpc("authority", "unreliable")
func _receive_delta(connection: int, bytes: PackedByteArray) -> void:
	if connection == _connection:
		_has_news = true
		_world.read_delta(bytes)
