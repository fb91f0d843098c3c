#if !NET
/// <summary>Stands in for the enum on Mono, which has no aggressive collection.</summary>
internal static class GCCollectionMode
{
    internal const System.GCCollectionMode Aggressive = System.GCCollectionMode.Forced;
}
#endif
