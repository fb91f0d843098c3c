using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using NUnit.Framework;

namespace Attune.Checks
{
    /// <summary>The hand-written C# keeps in step with the generated imports.</summary>
    public sealed class InterfaceTests
    {
        private static readonly Assembly Core = typeof(HateWorld).Assembly;
        private static readonly Type Native = Core.GetType("Attune.Interop.Native");

        [Test]
        public void EveryFunctionOfTheLibraryIsReachable()
        {
            string[] files = Directory.GetFiles("unity-package/Runtime/Core", "*.cs", SearchOption.AllDirectories);
            string source = string.Concat(files.Select(File.ReadAllText));
            string[] imports = Array.ConvertAll(
                Native.GetMethods(BindingFlags.Public | BindingFlags.Static), import => import.Name);
            Assert.IsTrue(imports.Length > 100);
            // C# knows when its handlers come and go, so it subscribes only then.
            string[] needless = { "attune_event_set_interest" };
            Assert.AreEqual(needless, Array.FindAll(imports, name => !source.Contains($"Native.{name}(")));
        }

        [Test]
        public void EnumsHaveTheLibrarysNumbers()
        {
            (Type, string prefix, string names)[] mirrors =
            {
                (typeof(Outcome), "OUTCOME", null), (typeof(ModifierOp), "OP", null),
                (typeof(HateField), "FIELD", null),
                (typeof(EffectDuration), "DURATION", null), (typeof(EffectStacking), "STACKING", null),
                (typeof(MaxAdjustment), "ADJUST", null), (typeof(TriggerComparison), "THRESHOLD", null),
                (typeof(TagMatch), "MATCH", null), (typeof(GameplayTagLogicOp), "LOGIC", null),
                (typeof(TagSet), "SET", null), (typeof(GameplayTagComparisonOp), "TEST", null),
                (typeof(Aggregate), "AGGREGATE", null), (typeof(CurveType), "CURVE", null),
                (typeof(InstructionSet), "ISA", null), (typeof(EventKinds), "EVENT", null),
                (typeof(DefinitionKind), "DEFINITION", null), (typeof(AttributeTraits), "ATTRIBUTE", null),
                (typeof(ExplainKind), "EXPLAIN", null), (typeof(ExplainState), "EXPLAIN", null),
                (typeof(PeerOptions), "PEER", null),
                (typeof(HateValueType), "VALUE_TYPE", "Integral F32 F64"),
                (typeof(ColumnStorage), "STORAGE", "U8 U16 U32 F32 F64"),
                (typeof(StackRefresh), "REFRESH", "Duration KeepLongest KeepExisting"),
            };
            var constants = Native.GetFields().ToDictionary(
                field => Squash(field.Name), field => field.GetRawConstantValue());
            foreach ((Type type, string prefix, string names) in mirrors)
                foreach ((string ours, string theirs) in Enum.GetNames(type).Zip(
                    names?.Split() ?? Enum.GetNames(type), ValueTuple.Create))
                {
                    if (type.IsDefined(typeof(FlagsAttribute)) && (ours == "None" || ours == "All")) continue;
                    Assert.AreEqual(
                        constants[Squash("ATTUNE" + prefix + theirs)], Convert.ToUInt32(Enum.Parse(type, ours)));
                }
        }

        [Test]
        public void StructsThatAreCastHaveTheLibrarysLayout()
        {
            foreach (string native in new[] { "attune_named_value_t", "attune_attribute_value_t" })
            {
                Type type = Core.GetType("Attune.Interop." + native);
                Assert.AreEqual(Marshal.SizeOf(type), Marshal.SizeOf<NamedValue>());
                Assert.AreEqual(
                    Marshal.OffsetOf(type, "value"), Marshal.OffsetOf<NamedValue>(nameof(NamedValue.Value)));
            }
        }

        [Test]
        public void EveryCallbackIsStaticAndMarkedForIl2Cpp()
        {
            const BindingFlags Statics = BindingFlags.NonPublic | BindingFlags.Static;
            Delegate[] callbacks = Core.GetType("Attune.Interop.Callbacks").GetFields(Statics)
                .Select(field => field.GetValue(null)).OfType<Delegate>().ToArray();
            Assert.AreEqual(5, callbacks.Length);
            foreach (Delegate callback in callbacks)
            {
                CustomAttributeData mark = callback.Method.CustomAttributes.Single();
                Assert.IsTrue(callback.Method.IsStatic && mark.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                Assert.AreEqual(callback.GetType(), mark.ConstructorArguments.Single().Value);
            }
        }

        private static string Squash(string name) => name.Replace("_", "").ToUpperInvariant();
    }
}
