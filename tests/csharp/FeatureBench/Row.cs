using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Attune.FeatureBench
{
    internal sealed class Row
    {
        private const int MostSamples = 20_000;

        internal Row(string name, string definitions, Func<Scene, Action> build)
        {
            Name = name;
            Definitions = definitions;
            Build = build;
        }

        internal string Name { get; }

        internal string Definitions { get; }

        /// <summary>Sets the scene up, and returns one round of the work.</summary>
        internal Func<Scene, Action> Build { get; }

        internal GameplayTag Profile { get; set; }

        /// <summary>Runs before each round, and is not timed.</summary>
        internal Action<Scene> Prepare { get; set; }

        /// <summary>Whether a round visits each actor once, and so is reported in ns for each.</summary>
        internal bool PerActor { get; set; }

        /// <summary>How many rounds it takes for the work to repeat.</summary>
        internal int Cycle { get; set; } = 1;

        /// <summary>A kind of event that the work must raise, to show that it does something.</summary>
        internal EventKinds Proof { get; set; }

        /// <summary>
        /// Warms up for two cycles, then samples for a cycle and at least <paramref name="seconds"/>. Warming up stops
        /// after <paramref name="limit"/> seconds, and the row says so. Sampling past its time stops after a quarter.
        /// </summary>
        internal void Run(int size, double seconds, double limit)
        {
            using var scene = new Scene(size, Definitions, Profile);
            Action round = Build(scene);
            var samples = new List<double>(MostSamples);
            void Sample()
            {
                Prepare?.Invoke(scene);
                long start = Stopwatch.GetTimestamp();
                round();
                double elapsed = (Stopwatch.GetTimestamp() - start) / (double)Stopwatch.Frequency;
                samples.Add(PerActor ? elapsed * 1e9 / size : elapsed * 1e3);
            }

            var clock = Stopwatch.StartNew();
            do Sample();
            while (samples.Count < 2 * Cycle && clock.Elapsed.TotalSeconds < limit);
            string warmUp = samples.Count == 2 * Cycle ? "whole" : $"{samples.Count} of {2 * Cycle} rounds";
            samples.Clear();
            clock.Restart();
            long before = GC.GetAllocatedBytesForCurrentThread();
            do Sample();
            while ((samples.Count < Math.Max(3, Cycle) && clock.Elapsed.TotalSeconds < limit / 4)
                || (samples.Count < MostSamples && clock.Elapsed.TotalSeconds < seconds));
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            samples.Sort();
            Console.WriteLine(
                $"{Name}\t{size}\t{samples[samples.Count / 2]:G4}\t{(PerActor ? "ns/actor" : "ms")}\t" +
                $"{samples[samples.Count * 99 / 100]:G4}\t{samples.Count}\t{allocated}\t{warmUp}");

            if (Proof == EventKinds.None) return;
            bool raised = false;
            scene.World.Subscribe(Proof, _ => raised = true);
            for (int i = 0; i < Cycle && !raised; i++) Sample();
            Scene.Require(raised, $"{Name} raised no {Proof} event");
        }
    }
}
