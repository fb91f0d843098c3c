using System;
using System.Collections.Generic;

namespace Attune.FeatureBench
{
    /// <summary>Saves, rollback and replication, where every actor has one periodic effect.</summary>
    internal static class StateRows
    {
        private static readonly GameplayTag Health = "Health", Hit = "Hit";

        internal static IEnumerable<Row> All() => new[]
        {
            Whole("state.snapshot", world => world.CreateSnapshot().Capture),
            Whole("state.restore", world => world.CreateSnapshot().Restore),
            Whole("state.hash", world => () => world.ComputeHash()),
            Whole("state.save", world =>
            {
                byte[] buffer = world.Save();
                return () => Scene.Require(world.TrySave(buffer, out _), "the save grew");
            }),
            Whole("state.load", world =>
            {
                byte[] save = world.Save();
                return () => world.Load(save);
            }),
            EffectRows.Frames("net.frame", scene =>
            {
                Peer peer = Connect(scene);
                return () =>
                {
                    scene.World.Step();
                    Exchange(peer, scene.Client);
                };
            }),
            new Row("net.prediction", EffectRows.Definitions, scene =>
            {
                Peer peer = Connect(scene);
                ulong player = scene.Actors[0], replica = scene.Client.FindReplica(player);
                return () =>
                {
                    Prediction guess = scene.Client.PredictEffect(replica, Hit);
                    scene.World.ApplyEffect(player, Hit);
                    peer.ResolvePrediction(guess.Key);
                    Exchange(peer, scene.Client);
                    Scene.Require(
                        scene.Client.GetCurrent(replica, Health) == scene.World.GetCurrent(player, Health),
                        "the client is out of step");
                };
            }) { Proof = EventKinds.AttributeChanged },
        };

        private static Row Whole(string name, Func<HateWorld, Action> build) =>
            new Row(name, EffectRows.Definitions, scene =>
            {
                EffectRows.SpreadBurn(scene);
                return build(scene.World);
            });

        private static Peer Connect(Scene scene)
        {
            scene.Client = new HateWorld(new WorldOptions { IsClient = true });
            scene.Client.LoadDefinitions(scene.Definitions);
            foreach (HateWorld end in new[] { scene.World, scene.Client })
                end.DefineAttribute(end.AttributeDef(Health), AttributeTraits.Pool | AttributeTraits.Replicated);
            Peer peer = scene.World.CreatePeer(PeerOptions.SeesAll);
            Exchange(peer, scene.Client);
            Scene.Require(scene.Client.LiveActorCount == scene.Actors.Length, "the client lacks actors");
            return peer;
        }

        private static void Exchange(Peer peer, HateWorld client)
        {
            do
            {
                client.ReadDelta(peer.WriteDelta());
                peer.ReadAck(client.WriteAck());
            }
            while (peer.Backlog > 0);
        }
    }
}
