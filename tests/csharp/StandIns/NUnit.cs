// The part of NUnit that the package's tests use. In Unity they run on the real one.
using System;
using System.Collections;
using System.Linq;

namespace NUnit.Framework
{
    public delegate void TestDelegate();

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TestAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class SetUpAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class TearDownAttribute : Attribute { }

    public sealed class AssertionException : Exception
    {
        public AssertionException(string message) : base(message) { }
    }

    public static class Assert
    {
        public static void IsTrue(bool condition, string message = "expected true")
        {
            if (!condition) throw new AssertionException(message);
        }

        public static void IsFalse(bool condition, string message = "expected false") => IsTrue(!condition, message);

        public static void AreEqual(object expected, object actual) =>
            IsTrue(Same(expected, actual), $"expected {Show(expected)}, got {Show(actual)}");

        public static void AreEqual(double expected, double actual, double delta) =>
            IsTrue(Math.Abs(expected - actual) <= delta, $"expected {expected}, got {actual}");

        public static void AreNotEqual(object expected, object actual) =>
            IsFalse(Same(expected, actual), $"expected anything but {Show(actual)}");

        /// <summary>As in NUnit, the type must match exactly.</summary>
        public static T Throws<T>(TestDelegate code) where T : Exception
        {
            try
            {
                code();
            }
            catch (Exception thrown) when (thrown.GetType() == typeof(T))
            {
                return (T)thrown;
            }
            throw new AssertionException($"expected {typeof(T).Name}, but nothing was thrown");
        }

        private static bool Same(object left, object right)
        {
            if (left is ICollection these && right is ICollection those)
                return these.Count == those.Count
                    && these.Cast<object>().Zip(those.Cast<object>(), Same).All(same => same);
            if (IsWhole(left) && IsWhole(right)) return Convert.ToDecimal(left) == Convert.ToDecimal(right);
            if (IsNumber(left) && IsNumber(right)) return Convert.ToDouble(left) == Convert.ToDouble(right);
            return Equals(left, right);
        }

        private static bool IsWhole(object value) =>
            value is byte || value is int || value is uint || value is long || value is ulong;

        private static bool IsNumber(object value) => IsWhole(value) || value is float || value is double;

        private static string Show(object value) =>
            value is ICollection items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}";
    }

    public static class StringAssert
    {
        public static void Contains(string expected, string actual) =>
            Assert.IsTrue(actual.Contains(expected), $"expected \"{expected}\" in \"{actual}\"");
    }
}
