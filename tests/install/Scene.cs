using System;
using System.IO;
using Attune.Unity;
using StandIns;
using UnityEngine;

/// <summary>Takes the steps of the Unity quick start, plays for four seconds and prints the log.</summary>
internal static class Scene
{
    private static void Main()
    {
        Time.fixedDeltaTime = 0.02f;
        var world = new GameObject("World").AddComponent<AttuneWorld>();
        world.Definitions = new[] { new TextAsset(File.ReadAllText("package/Samples~/QuickStart/QuickStart.json")) };
        var stats = new GameObject("Hero").AddComponent<AttuneStats>();
        stats.Profile = new TagField("Hero");

        foreach (MonoBehaviour script in new MonoBehaviour[] { world, stats, stats.gameObject.AddComponent<Hero>() })
            Engine.Send(script, "Awake", "OnEnable", "Start");
        for (int step = 0; step < 200; step++) Engine.Send(world, "FixedUpdate");
        Engine.Log.ForEach(Console.WriteLine);
    }
}
