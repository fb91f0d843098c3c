using System;
using Attune.Interop;

namespace Attune
{
    /// <summary>How the responses of an ability's considerations combine. Product ignores their weights.</summary>
    public enum Aggregate { Product, WeightedSum }

    /// <summary>A response curve over an attribute's Current value.</summary>
    [Serializable]
    public struct Consideration
    {
        public GameplayTag MetricAttr;
        public Curve Curve;
        public float Weight;

        public Consideration(GameplayTag metricAttr, Curve curve, float weight = 1)
        {
            MetricAttr = metricAttr;
            Curve = curve;
            Weight = weight;
        }

        internal readonly attune_consideration_t ToNative() =>
            new attune_consideration_t { attribute = MetricAttr.Id, curve = Curve.ToNative(), weight = Weight };
    }
}
