using System;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Attune.Checks
{
    /// <summary>Runs every test whose name contains the argument, from the root of the checkout.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            var tests = typeof(Program).Assembly.GetTypes()
                .SelectMany(
                    type => Marked<TestAttribute>(type).Select(test => (type, test, name: $"{type.Name}.{test.Name}")))
                .Where(each => args.All(each.name.Contains))
                .ToList();
            int failed = 0;
            foreach ((Type type, MethodInfo test, string name) in tests)
            {
                try
                {
                    Run(Activator.CreateInstance(type), test);
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {name}: {failure.InnerException}\n");
                    failed++;
                }
            }
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        private static void Run(object fixture, MethodInfo test)
        {
            try
            {
                foreach (MethodInfo setUp in Marked<SetUpAttribute>(fixture.GetType())) setUp.Invoke(fixture, null);
                test.Invoke(fixture, null);
            }
            finally
            {
                foreach (MethodInfo tearDown in Marked<TearDownAttribute>(fixture.GetType()))
                    tearDown.Invoke(fixture, null);
            }
        }

        private static MethodInfo[] Marked<T>(Type type) where T : Attribute =>
            Array.FindAll(type.GetMethods(), method => method.IsDefined(typeof(T)));
    }
}
