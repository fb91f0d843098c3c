using System;
using Attune.Interop;

namespace Attune
{
    public enum CurveType { Linear, Power, Smoothstep, Threshold }

    /// <summary>Maps an input between <see cref="Min"/> and <see cref="Max"/> to a response between 0 and 1.</summary>
    [Serializable]
    public struct Curve
    {
        public CurveType Type;
        public float Min;
        public float Max;

        /// <summary>The slope, the exponent or the edge.</summary>
        public float P0;

        /// <summary>The intercept.</summary>
        public float P1;

        public bool Invert;

        public static Curve Identity => Linear(0, 1);

        public static Curve Linear(float min, float max, float slope = 1, float intercept = 0, bool invert = false) =>
            new Curve { Type = CurveType.Linear, Min = min, Max = max, P0 = slope, P1 = intercept, Invert = invert };

        public static Curve Power(float min, float max, int exponent, bool invert = false) =>
            new Curve { Type = CurveType.Power, Min = min, Max = max, P0 = exponent, Invert = invert };

        public static Curve Smoothstep(float min, float max, bool invert = false) =>
            new Curve { Type = CurveType.Smoothstep, Min = min, Max = max, Invert = invert };

        /// <summary><paramref name="edge"/> is on the scale of 0 to 1.</summary>
        public static Curve Threshold(float min, float max, float edge, bool invert = false) =>
            new Curve { Type = CurveType.Threshold, Min = min, Max = max, P0 = edge, Invert = invert };

        /// <summary>The response that scoring gives this input.</summary>
        public readonly unsafe float Evaluate(float input)
        {
            attune_curve_t curve = ToNative();
            float response;
            Errors.Check(Native.attune_curve_evaluate(&curve, input, &response));
            return response;
        }

        internal readonly attune_curve_t ToNative() =>
            new attune_curve_t
            {
                kind = (uint)Type,
                invert = Arguments.Flag(Invert),
                min = Min,
                max = Max,
                p0 = P0,
                p1 = P1,
            };
    }
}
