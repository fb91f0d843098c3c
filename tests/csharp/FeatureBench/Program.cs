using System;
using System.Globalization;
using System.Linq;

namespace Attune.FeatureBench
{
    /// <summary>It runs at the root of the checkout.</summary>
    internal static class Program
    {
        private const string Usage = "[--sizes 100,10000,1000000] [--only PREFIX,PREFIX] [--seconds 0.2] [--limit 2]";

        private static int Main(string[] args)
        {
            string sizes = "100,10000,1000000", only = "", seconds = "0.2", limit = "2";
            for (int i = 0; i < args.Length; i += 2)
                switch (i + 1 < args.Length ? args[i] : null)
                {
                    case "--sizes": sizes = args[i + 1]; break;
                    case "--only": only = args[i + 1]; break;
                    case "--seconds": seconds = args[i + 1]; break;
                    case "--limit": limit = args[i + 1]; break;
                    default: return Fail($"usage: {Usage}");
                }
            Row[] rows = EffectRows.All().Concat(GameplayRows.All()).Concat(StateRows.All())
                .Where(row => only.Split(',').Any(prefix => row.Name.StartsWith(prefix, StringComparison.Ordinal)))
                .ToArray();
            if (rows.Length == 0) return Fail($"no row starts with {only}");
            Console.WriteLine("row\tactors\tmedian\tunit\tp99\tsamples\tmanaged bytes\twarm-up");
            foreach (Row row in rows)
                foreach (string size in sizes.Split(','))
                    row.Run(int.Parse(size), Number(seconds), Number(limit));
            return 0;
        }

        private static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);

        private static int Fail(string message)
        {
            Console.Error.WriteLine(message);
            return 2;
        }
    }
}
