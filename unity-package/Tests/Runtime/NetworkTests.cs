using System;
using System.IO;
using NUnit.Framework;

namespace Attune.Tests
{
    /// <summary>The fixture's world is the server.</summary>
    public sealed class NetworkTests : WorldFixture
    {
        private const string Definitions = @"{
            'attributes': [
                { 'name': 'Test.Health', 'min': 0, 'initial': 100, 'replicated': true },
                { 'name': 'Test.Mana', 'min': 0, 'initial': 100, 'replicated': true }],
            'effects': [{
                'name': 'Test.Status.Burning', 'duration': { 'seconds': 5 }, 'granted_tags': ['Test.Status.Burning'],
                'modifiers': [{ 'attribute': 'Test.Health', 'magnitude': '25 * level' }] }],
            'abilities': [{
                'name': 'Test.Spell', 'costs': [{ 'attribute': 'Test.Mana', 'amount': '30 * level + value.Extra' }],
                'cooldown': { 'duration': { 'seconds': 2 } } }] }";

        private HateWorld client;
        private Peer peer;

        private ulong Replica => client.FindReplica(Actor);

        [Test]
        public void AClientFollowsValuesTagsAndTimers()
        {
            Connect(PeerOptions.SeesAll | PeerOptions.Timers);
            Assert.AreEqual(Actor, client.FindServerActor(Replica));
            Assert.AreEqual(0, peer.WriteDelta().Count);
            World.ApplyEffect(Actor, Burning);
            Exchange();
            Assert.AreEqual(125, client.GetCurrent(Replica, Health));
            Assert.AreEqual(5, client.GetTimeRemaining(Replica, Burning));
            Assert.AreEqual(Outcome.NotAuthority, client.ApplyEffect(Replica, Burning).Outcome);
            World.DespawnActor(Actor);
            Exchange();
            Assert.AreEqual((HateWorld.InvalidActor, 0), (Replica, client.LiveActorCount));
        }

        [Test]
        public void AClientSeesOnlyWhatItIsShown()
        {
            Connect(PeerOptions.None);
            Assert.AreEqual(0, client.LiveActorCount);
            peer.SetVisible(Actor, true);
            Exchange();
            Assert.AreEqual(100, client.GetCurrent(Replica, Health));
            peer.SetVisible(Actor, false);
            Exchange();
            Assert.AreEqual(0, client.LiveActorCount);
        }

        [Test]
        public void ACrowdArrivesInPacketsOfTheSizeAskedFor()
        {
            Connect(PeerOptions.SeesAll);
            World.SpawnActors(new ulong[2000]);
            int packets = 0;
            do
            {
                ArraySegment<byte> packet = peer.WriteDelta(300);
                Assert.IsTrue(packet.Count > 0 && packet.Count <= 300);
                client.ReadDelta(packet);
                Assert.AreEqual(100, client.GetCurrent(Replica, Health));
                packets++;
            }
            while (peer.Backlog > 0);
            Assert.IsTrue(packets > 1 && client.LiveActorCount == 2001);
        }

        [Test]
        public void APacketGrowsForAnActorThatDoesNotFit()
        {
            Connect(PeerOptions.SeesAll);
            World.ApplyEffect(Actor, Burning);
            Assert.IsFalse(peer.TryWriteDelta(new byte[1], out int needed) || needed <= 1);
            client.ReadDelta(peer.WriteDelta(packetSize: 1));
            Assert.IsTrue(client.HasStatus(Replica, Burning));
        }

        [Test]
        public void AMalformedPacketIsRefused()
        {
            Connect(PeerOptions.SeesAll);
            World.ApplyEffect(Actor, Burning);
            ArraySegment<byte> packet = peer.WriteDelta();
            Assert.Throws<InvalidDataException>(() => client.ReadDelta(packet.Slice(0, packet.Count - 1)));
            Assert.Throws<InvalidDataException>(() => peer.ReadAck(new byte[] { 255, 255, 255 }));
            Assert.AreEqual(100, client.GetCurrent(Replica, Health));
        }

        [Test]
        public void APredictionGivesWayToTheServersAnswer()
        {
            Connect(PeerOptions.SeesAll);
            Prediction guess = client.PredictEffect(Replica, Burning, level: 2);
            Assert.AreEqual((true, 150.0), (guess.Succeeded, client.GetCurrent(Replica, Health)));
            World.ApplyEffect(Actor, Burning);
            peer.ResolvePrediction(guess.Key);
            Exchange();
            Assert.AreEqual(125, client.GetCurrent(Replica, Health));
        }

        [Test]
        public void AnUnansweredPredictionTimesOut()
        {
            Connect(PeerOptions.SeesAll);
            Prediction refused = client.PredictActivation(Replica, Spell);
            Assert.AreEqual((0u, Outcome.NotGranted), (refused.Key, refused.Outcome));
            World.GrantAbility(Actor, Spell);
            Exchange();
            client.SetPredictionTimeout(0.25);
            client.PredictActivation(Replica, Spell);
            Assert.AreEqual(70, client.GetCurrent(Replica, Mana));
            client.Advance(0.5);
            Assert.AreEqual(100, client.GetCurrent(Replica, Mana));
        }

        [Test]
        public void APredictedActivationGoesByTheLevelAndValues()
        {
            Connect(PeerOptions.SeesAll);
            World.GrantAbility(Actor, Spell);
            Exchange();
            client.PredictActivation(Replica, Spell, level: 0, values: new[] { new NamedValue("Extra", 4) });
            Assert.AreEqual(96, client.GetCurrent(Replica, Mana));
        }

        [Test]
        public void AClientStartsAgainWithANewPeer()
        {
            Connect(PeerOptions.SeesAll);
            peer.Dispose();
            Assert.Throws<ObjectDisposedException>(() => peer.WriteDelta());
            client.ResetReplica();
            Assert.AreEqual(0, client.LiveActorCount);
            peer = World.CreatePeer(PeerOptions.SeesAll);
            Exchange();
            Assert.AreEqual(100, client.GetCurrent(Replica, Health));
        }

        private void Connect(PeerOptions options)
        {
            Use(new HateWorld());
            client = Keep(new HateWorld(new WorldOptions { IsClient = true }));
            World.LoadDefinitions(Json(Definitions));
            client.LoadDefinitions(Json(Definitions));
            peer = World.CreatePeer(options);
            Exchange();
        }

        private void Exchange()
        {
            client.ReadDelta(peer.WriteDelta());
            peer.ReadAck(client.WriteAck());
        }
    }
}
